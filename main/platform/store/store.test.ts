import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '#tests/support/workstation.ts';
import { openDataFolder } from '../data-folder.ts';
import { connect } from './connection.ts';
import { migrate } from './migrate.ts';
import { lockDataFolder } from './server-lock.ts';
import { openStore } from './open.ts';
import { Store } from './store.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';

const NOTES = 'CREATE TABLE notes (text TEXT NOT NULL UNIQUE);';

function notesStore() {
  const folder = openDataFolder(scratchFolder());
  const connection = connect(folder.database);
  migrate(connection, [NOTES], folder.backups);
  const store = new Store(connection);
  const other = new Sqlite(folder.database);
  onTestFinished(async () => {
    if (connection.open) await store.close();
    other.close();
  });
  return {
    folder,
    store,
    other,
    add: (text) => store.insert('INSERT INTO notes VALUES (?)', text),
    committed: () => other.prepare('SELECT text FROM notes ORDER BY rowid').pluck().all(),
  };
}

test('writes that arrive together share a commit, and none is answered before it', async () => {
  const { store, add, committed } = notesStore();
  const seenAtWrite: number[] = [];
  await Promise.all(
    Array.from({ length: 50 }, async (_, index) => {
      await store.write(() => seenAtWrite.push(committed().length) && add(String(index)));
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
    store.write(() => {
      store.afterCommit(() => called.push(texts[0]));
      texts.forEach(add);
    });
  const results = await Promise.allSettled([write('a'), write('b', 'a'), write('c')]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect([committed(), called]).toEqual([
    ['a', 'c'],
    ['a', 'c'],
  ]);
});

test('an attempt is undone inside a write that goes on', async () => {
  const { store, add, committed } = notesStore();
  await store.write(() => {
    add('a');
    expect(() => store.attempt(() => ['b', 'a'].forEach(add))).toThrow('UNIQUE');
    add('c');
  });
  expect(committed()).toEqual(['a', 'c']);
});

test('a change outside a write, or in one that awaits, is refused', async () => {
  const { store, add, committed } = notesStore();
  expect(() => add('a')).toThrow('inside store.write');
  await expect(store.write(async () => add('b'))).rejects.toThrow('synchronous');
  expect(committed()).toEqual([]);
});

test("people's writes go ahead of a waiting flood, in their own order", async () => {
  const { store, add, committed } = notesStore();
  const flood = Array.from({ length: 500 }, (_, index) => store.write(() => add(String(index))));
  const labels = ['first', 'second'].map((text) => store.urgently(() => store.write(() => add(text))));
  await Promise.all([...flood, ...labels]);
  expect(committed()).toEqual(['first', 'second', ...flood.map((_, index) => String(index))]);
});

test('a write waits for another process without holding up reads', async () => {
  const { store, add, other, committed } = notesStore();
  other.exec('BEGIN IMMEDIATE');
  const write = store.write(() => add('a'));
  await new Promise(setImmediate);
  expect(store.value('SELECT count(*) FROM notes')).toBe(0);
  other.exec('COMMIT');
  await write;
  expect(committed()).toEqual(['a']);
});

const SLOW_INSERT =
  "INSERT INTO notes WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000000) SELECT 'sum ' || sum(i) FROM n";

test('while a write runs aside, reads go on and writes keep their order', async () => {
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
  const aside = store.writeAside(["INSERT INTO notes VALUES ('a'), ('b')", SLOW_INSERT]);
  await expect.poll(isLocked, { interval: 1 }).toBe(true);
  expect([0, 3]).toContain(store.value('SELECT count(*) FROM notes'));
  await store.write(() => add('after'));
  expect(await aside).toBe(1);
  expect(committed()).toEqual(['a', 'b', 'sum 2000001000000', 'after']);
});

test('a write aside is all or nothing, waits for another process, and is not taken for one', async () => {
  const { store, other, committed } = notesStore();
  const insert = (text) => `INSERT INTO notes VALUES ('${text}')`;
  await expect(store.writeAside([insert('a'), insert('a')])).rejects.toThrow('UNIQUE');
  const before = store.foreignWrites();
  await store.writeAside([insert('b')]);
  expect(store.foreignWrites()).toBe(before);

  other.exec(`BEGIN IMMEDIATE; ${insert('c')}`);
  const waiting = store.writeAside([insert('d')]);
  await store.checkpoint();
  other.exec('COMMIT');
  await waiting;
  expect(committed()).toEqual(['b', 'c', 'd']);
});

test('the log stays short under steady writing, and closing waits for the other thread', async () => {
  const { folder, store, add, committed } = notesStore();
  // Starts the thread, which takes a while on a busy machine.
  await store.checkpoint();
  for (let index = 0; index < 150; index++) await store.write(() => add(`${index} ${'x'.repeat(100_000)}`));
  expect(statSync(`${folder.database}-wal`).size).toBeLessThan(10_000_000);
  const last = store.writeAside([SLOW_INSERT]);
  await store.close();
  expect([await last, committed().length]).toEqual([1, 151]);
  await expect(store.writeAside([SLOW_INSERT])).rejects.toThrow('closed');
});

test('a full disk refuses writes clearly, acknowledges none that it lost, and recovers', async () => {
  const { store, add, committed } = notesStore();
  store.connection.pragma('max_page_count = 10');
  const texts = ['small', 'x'.repeat(100_000), 'after'];
  const results = await Promise.allSettled(texts.map((text) => store.write(() => add(text))));
  expect(results[1]).toMatchObject({
    reason: { status: 507, message: expect.stringContaining('disk is full') },
  });
  expect(committed()).toEqual(texts.filter((_, index) => results[index].status === 'fulfilled'));
  store.connection.pragma('max_page_count = 1000');
  await store.write(() => add(texts[1]));
  expect(committed()).toContain(texts[1]);
});

test('a migration runs after a backup, and all or nothing', async () => {
  const { folder, store, add, other } = notesStore();
  await store.write(() => add('kept'));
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
  expect(() => openStore(folder, MIGRATIONS)).toThrow('newer Assay');
  const damaged = openDataFolder(scratchFolder());
  writeFileSync(damaged.database, 'not a database '.repeat(100));
  expect(() => openStore(damaged, MIGRATIONS)).toThrow('assay restore');
});

test('one server holds a data folder at a time', () => {
  const folder = openDataFolder(scratchFolder());
  const release = lockDataFolder(folder);
  expect(() => lockDataFolder(folder, 0)).toThrow('already running');
  release();
  lockDataFolder(folder, 0)();
});
