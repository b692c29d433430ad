import type { Reader } from './reader.ts';
import type { Tx } from './tx.ts';

/** A workstation-wide preference, stored as JSON. */
export interface Setting<Value> {
  read(store: Reader): Value;
  save(tx: Tx, value: Value): void;
}

export function setting<Value>(name: string, fallback: Value): Setting<Value> {
  return {
    read(store) {
      const saved = store.value<string>('SELECT value FROM settings WHERE name = ?', name);
      return saved === undefined ? fallback : (JSON.parse(saved) as Value);
    },
    save(tx, value) {
      tx.run('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)', name, JSON.stringify(value));
    },
  };
}
