import { badField } from '#shared/errors.ts';
import { allowedPlace } from '../net/index.ts';
import type { Reader } from '../store/reader.ts';
import type { Tx } from '../store/tx.ts';

export function allowedHosts(reader: Reader, projectId: number): string[] {
  return reader.column<string>('SELECT host FROM media_hosts WHERE project_id = ?', projectId);
}

export function saveAllowedHosts(tx: Tx, projectId: number, hosts: readonly string[]): void {
  tx.run('DELETE FROM media_hosts WHERE project_id = ?', projectId);
  for (const [index, entry] of hosts.entries()) {
    const host = allowedPlace(entry);
    if (!host) throw badField(`hosts[${index}]`, 'must be a host such as nas.local or 10.0.0.5:9000');
    tx.run('INSERT OR IGNORE INTO media_hosts (project_id, host) VALUES (?, ?)', projectId, host);
  }
  tx.publish(projectId, 'media');
}
