import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { type Setting, setting } from '#platform/store/settings.ts';
import { getKeymap, type Keymap, saveKeymap } from '#shared/contracts/workstation/keymap.ts';

const keymapOf = (personId: number): Setting<Keymap> => setting(`keymap of person ${personId}`, { keys: {} });

export const keymap: Feature = {
  routes: [
    handle(getKeymap, ({ platform, caller }) => keymapOf(caller.personId).read(platform.store)),

    handle(saveKeymap, ({ platform: { store, events }, caller, body }) =>
      store.write(() => {
        keymapOf(caller.personId).save(store, body);
        events.publish(null, 'keymap');
      }),
    ),
  ],
};
