import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { PackView } from '#shared/contracts/transfer/packs.ts';
import { found } from '#shared/errors.ts';

export interface Pack extends Omit<PackView, 'createdAt' | 'returns'> {
  projectId: number;
  uid: string;
  createdAt: number;
}

const PACK = `
  SELECT p.id, p.project_id AS projectId, p.uid, p.name, r.slug AS rubric, p.rubric_version AS rubricVersion,
    p.cases, p.missing_media AS missingMedia, p.author, p.created_at AS createdAt
  FROM packs p JOIN rubrics r ON r.id = p.rubric_id JOIN projects j ON j.id = p.project_id
  WHERE p.cases IS NOT NULL AND j.deleted_at IS NULL`;

export function requirePack(store: Store, projectId: number, id: number): Pack {
  return found(store.get<Pack>(`${PACK} AND p.project_id = ? AND p.id = ?`, projectId, id), `Pack ${id}`);
}

export function packByUid(store: Store, uid: string): Pack | undefined {
  return store.get<Pack>(`${PACK} AND p.uid = ?`, uid);
}

export function latestPacks(store: Store, projectId: number): Pack[] {
  return store.all<Pack>(`${PACK} AND p.project_id = ? ORDER BY p.id DESC LIMIT 100`, projectId);
}

export function viewOfPack(store: Store, { projectId: _projectId, uid: _uid, ...pack }: Pack): PackView {
  const returns = store.all<{ reviewer: string; labels: number; mergedAt: number }>(
    'SELECT reviewer, labels, merged_at AS mergedAt FROM pack_returns WHERE pack_id = ? LIMIT 100',
    pack.id,
  );
  return {
    ...pack,
    createdAt: isoTime(pack.createdAt),
    returns: returns.map((each) => ({ ...each, mergedAt: isoTime(each.mergedAt) })),
  };
}
