import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { type Setting, setting } from '#platform/store/settings.ts';
import { getKeymap, type Keymap, saveKeymap } from '#shared/contracts/workstation/keymap.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';

const keymapOf = (personId: number): Setting<Keymap> => setting(`keymap of person ${personId}`, { keys: {} });

export const keymap: Feature = {
  routes: [
    handle(getKeymap, ({ platform, caller }) => keymapOf(caller.personId).read(platform.store)),

    handle(saveKeymap, ({ platform, caller, body: { keys, startedFrom } }) =>
      platform.store.write((tx) => {
        const own = keymapOf(caller.personId);
        refuseIfChanged(startedFrom, own.read(tx).keys, 'Your list of keys');
        own.save(tx, { keys });
        tx.publish(null, 'keymap');
      }),
    ),
  ],
};
