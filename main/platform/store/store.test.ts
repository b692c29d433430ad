import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '#tests/support/workstation.ts';
import { openDataFolder } from '../data-folder.ts';
import { connect } from './connection.ts';
import { migrate } from './migrate.ts';
import { lockDataFolder } from './folder-locks.ts';
import { openStore } from './open.ts';
import { Store } from './store.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';

const NOTES = 'CREATE TABLE notes (text TEXT NOT NULL UNIQUE);';

const quiet = { events: { publish() {} }, log: { fault() {} } };

function notesStore() {
  const folder = openDataFolder(scratchFolder());
  const connection = connect(folder.database);
  migrate(connection, [NOTES], folder.backups);
  const faults: unknown[] = [];
  const store = new Store(connection, { ...quiet, log: { fault: (_what, error) => faults.push(error) } });
  const other = new Sqlite(folder.database);
  onTestFinished(async () => {
    if (connection.open) await store.close();
    other.close();
  });
  return {
    folder,
    store,
    other,
    faults,
    add: (tx, text) => tx.insert('INSERT INTO notes VALUES (?)', text),
    committed: () => other.prepare('SELECT text FROM notes ORDER BY rowid').pluck().all(),
  };
}

test('writes that arrive together share a commit, and none is answered before it', async () => {
  const { store, add, committed } = notesStore();
  const seenAtWrite: number[] = [];
  await Promise.all(
    Array.from({ length: 50 }, async (_, index) => {
      await store.write((tx) => seenAtWrite.push(committed().length) && add(tx, String(index)));
      expect(committed()).toContain(String(index));
    }),
  );
  expect(new Set(seenAtWrite).size).toBeLessThan(50);
  expect(store.value('PRAGMA synchronous')).toBe(2);
});

test('a failed write is undone alone, with its callbacks', async () => {
  const { store, add, committed } = notesStore();
  const called: string[] = [];
  const write = (...texts) =>
    store.write((tx) => {
      tx.afterCommit(() => called.push(texts[0]));
      texts.forEach((text) => add(tx, text));
    });
  const results = await Promise.allSettled([write('a'), write('b', 'a'), write('c')]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect([committed(), called]).toEqual([
    ['a', 'c'],
    ['a', 'c'],
  ]);
});

test('a callback that throws after the commit is logged, and refuses no write', async () => {
  const { store, add, committed, faults } = notesStore();
  const called: string[] = [];
  const first = store.write((tx) => tx.afterCommit(() => JSON.parse('broken')));
  const others = ['a', 'b'].map((text) =>
    store.write((tx) => {
      add(tx, text);
      tx.afterCommit(() => called.push(text));
    }),
  );
  await Promise.all([first, ...others]);
  expect([committed(), called, faults.length]).toEqual([['a', 'b'], ['a', 'b'], 1]);
});

test('reads on the pool see what was committed, and can change nothing', async () => {
  const { store, add } = notesStore();
  await store.writeEach(['a', 'b'], add);
  const count = { sql: 'SELECT count(*) AS notes FROM notes WHERE text > ?', values: ['a'] };
  expect(await store.read(count)).toEqual([{ notes: 1 }]);
  expect(await store.read([count, { sql: 'SELECT 2 AS two' }])).toEqual([[{ notes: 1 }], [{ two: 2 }]]);
  await expect(store.read({ sql: 'DELETE FROM notes RETURNING text' })).rejects.toMatchObject({
    code: 'SQLITE_READONLY',
  });
});

test('an attempt is undone inside a write that goes on', async () => {
  const { store, add, committed } = notesStore();
  await store.write((tx) => {
    add(tx, 'a');
    expect(() => tx.attempt(() => ['b', 'a'].forEach((text) => add(tx, text)))).toThrow('UNIQUE');
    add(tx, 'c');
  });
  expect(committed()).toEqual(['a', 'c']);
});

test('a change outside a write, or in one that awaits, is refused', async () => {
  const { store, add, committed } = notesStore();
  const kept = await store.write((tx) => tx);
  expect(() => add(kept, 'a')).toThrow('inside store.write');
  await expect(store.write(async (tx) => add(tx, 'b'))).rejects.toThrow('synchronous');
  expect(committed()).toEqual([]);
});

test('writes go ahead of a waiting flood, in their own order', async () => {
  const { store, add, committed } = notesStore();
  const flood = Array.from({ length: 500 }, (_, index) =>
    store.write((tx) => add(tx, String(index)), { priority: 'low' }),
  );
  const labels = ['first', 'second'].map((text) => store.write((tx) => add(tx, text)));
  await Promise.all([...flood, ...labels]);
  expect(committed()).toEqual(['first', 'second', ...flood.map((_, index) => String(index))]);
});

test('a stream of writes never starves one of low priority', async () => {
  const { store, add, committed } = notesStore();
  const low = store.write((tx) => add(tx, 'low'), { priority: 'low' });
  const slowly = (tx) =>
    tx.value(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 50000) SELECT sum(i) FROM n`,
    );
  for (let turn = 0; turn < 1000 && committed().length === 0; turn++) await store.write(slowly);
  expect(committed()).toEqual(['low']);
  await low;
});

test('a write waits for another process without holding up reads', async () => {
  const { store, add, other, committed } = notesStore();
  other.exec('BEGIN IMMEDIATE');
  const write = store.write((tx) => add(tx, 'a'));
  await new Promise(setImmediate);
  expect(store.value('SELECT count(*) FROM notes')).toBe(0);
  other.exec('COMMIT');
  await write;
  expect(committed()).toEqual(['a']);
});

const SLOW_INSERT =
  "INSERT INTO notes WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000000) SELECT 'sum ' || sum(i) FROM n";

test('while a write runs on a thread, reads go on and writes keep their order', async () => {
  const { store, add, other, committed } = notesStore();
  other.pragma('busy_timeout = 0');
  const isLocked = () => {
    try {
      other.exec('BEGIN IMMEDIATE; ROLLBACK');
      return false;
    } catch {
      return true;
    }
  };
  const onThread = store.write(SLOW_INSERT);
  await expect.poll(isLocked, { interval: 1 }).toBe(true);
  expect([0, 1]).toContain(store.value('SELECT count(*) FROM notes'));
  await store.write((tx) => add(tx, 'after'));
  expect(await onThread).toBe(1);
  expect(committed()).toEqual(['sum 2000001000000', 'after']);
});

test('a write on a thread is all or nothing, waits for another process, and is not taken for one', async () => {
  const { store, other, committed } = notesStore();
  const insert = (text) => `INSERT INTO notes VALUES ('${text}')`;
  await expect(store.write(`${insert('a')}, ('a')`)).rejects.toThrow('UNIQUE');
  const before = store.foreignWrites();
  await store.write(insert('b'));
  expect(store.foreignWrites()).toBe(before);

  other.exec(`BEGIN IMMEDIATE; ${insert('c')}`);
  const waiting = store.write(insert('d'));
  await store.write('PRAGMA wal_checkpoint(PASSIVE)');
  other.exec('COMMIT');
  await waiting;
  expect(committed()).toEqual(['b', 'c', 'd']);
});

test('the log stays short under steady writing, and closing waits for the other thread', async () => {
  const { folder, store, add, committed } = notesStore();
  // Starts the thread, which takes a while on a busy machine.
  await store.write('PRAGMA wal_checkpoint(PASSIVE)');
  for (let index = 0; index < 150; index++)
    await store.write((tx) => add(tx, `${index} ${'x'.repeat(100_000)}`));
  expect(statSync(`${folder.database}-wal`).size).toBeLessThan(10_000_000);
  const last = store.write(SLOW_INSERT);
  await store.close();
  expect([await last, committed().length]).toEqual([1, 151]);
  await expect(store.write(SLOW_INSERT)).rejects.toThrow('closed');
});

test('a full disk refuses writes clearly, acknowledges none that it lost, and recovers', async () => {
  const { store, add, committed } = notesStore();
  store.connection.pragma('max_page_count = 10');
  const texts = ['small', 'x'.repeat(100_000), 'after'];
  const results = await Promise.allSettled(texts.map((text) => store.write((tx) => add(tx, text))));
  expect(results[1]).toMatchObject({
    reason: { status: 507, message: expect.stringContaining('disk is full') },
  });
  expect(committed()).toEqual(texts.filter((_, index) => results[index].status === 'fulfilled'));
  store.connection.pragma('max_page_count = 1000');
  await store.write((tx) => add(tx, texts[1]));
  expect(committed()).toContain(texts[1]);
});

test('a migration runs after a backup, and all or nothing', async () => {
  const { folder, store, add, other } = notesStore();
  await store.write((tx) => add(tx, 'kept'));
  const extra = 'ALTER TABLE notes ADD COLUMN extra TEXT;';
  expect(() => migrate(other, [NOTES, extra, 'NOT SQL'], folder.backups)).toThrow('syntax');
  expect(other.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
  migrate(other, [NOTES, extra], folder.backups);
  expect(other.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', extra: null }]);

  const backup = new Sqlite(join(folder.backups, readdirSync(folder.backups).at(-1)!, 'assay.db'));
  expect(backup.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
  backup.close();
});

test('a newer format, or a file that is no database, is refused with what to do', () => {
  const { folder, other } = notesStore();
  other.pragma('user_version = 999');
  expect(() => openStore(folder, MIGRATIONS, quiet)).toThrow('newer Assay');
  const damaged = openDataFolder(scratchFolder());
  writeFileSync(damaged.database, 'not a database '.repeat(100));
  expect(() => openStore(damaged, MIGRATIONS, quiet)).toThrow('assay restore');
});

test('one server holds a data folder at a time', () => {
  const folder = openDataFolder(scratchFolder());
  const release = lockDataFolder(folder);
  expect(() => lockDataFolder(folder)).toThrow('already running');
  release();
  lockDataFolder(folder)();
});
