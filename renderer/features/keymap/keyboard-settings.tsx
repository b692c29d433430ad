import type { ReactNode } from 'react';
import { useAction, useValue } from '#renderer/app/index.ts';
import { type KeyDefinition, ownKeys, remappable } from '#renderer/app/keys/registry.ts';
import { Button, Card, ErrorNote, Section } from '#renderer/ui/index.ts';
import { saveKeymap } from '#shared/contracts/workstation/keymap.ts';
import { fingerprint } from '#shared/starting-point.ts';
import { KeyRow } from './key-row.tsx';

const isLabelling = ({ id }: KeyDefinition): boolean => id.startsWith('review.');

export function KeyboardSettings(): ReactNode {
  const own = useValue(ownKeys);
  const labellingFirst = remappable.get().toSorted((a, b) => Number(isLabelling(b)) - Number(isLabelling(a)));
  const save = useAction(saveKeymap);
  const replace = (keys: typeof own): void => save.mutate({ body: { keys, startedFrom: fingerprint(own) } });

  function change(id: string, keys: string[] | null): void {
    const { [id]: _replaced, ...others } = own;
    replace(keys ? { ...others, [id]: keys } : others);
  }

  return (
    <>
      <div className="flex items-center justify-between gap-6">
        <p className="text-muted">Choose a key to change it. Your keys follow you to any browser.</p>
        <Button disabled={Object.keys(own).length === 0} onClick={() => replace({})}>
          Reset all
        </Button>
      </div>
      <ErrorNote error={save.error} />
      {[...Map.groupBy(labellingFirst, ({ group }) => group)].map(([group, definitions]) => (
        <Section key={group} title={group}>
          <Card className="divide-y">
            {definitions.map((definition) => (
              <KeyRow
                key={definition.id}
                definition={definition}
                isChanged={definition.id in own}
                onChange={(keys) => change(definition.id, keys)}
              />
            ))}
          </Card>
        </Section>
      ))}
    </>
  );
}
