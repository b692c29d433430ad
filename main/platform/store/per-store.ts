import type { Store } from './store.ts';

/** State in memory that belongs to one open data folder, made on first use. */
export function perStore<State>(create: (store: Store) => State): (store: Store) => State {
  const states = new WeakMap<Store, State>();
  return (store) => {
    let state = states.get(store);
    if (state === undefined) states.set(store, (state = create(store)));
    return state;
  };
}
