import type { ReactNode } from 'react';
import { Field, Input, Select } from '#renderer/ui/index.ts';
import { LIMITS } from '#shared/limits.ts';

export interface RubricChoice {
  slug: string;
  isNew: boolean;
}

const asSlug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, '-')
    .slice(0, LIMITS.slugLength);

export const slugFromFile = (name: string): string =>
  asSlug(name.replace(/\.\w+$|^\d+ files$/, '')).replace(/^-+|-+$/g, '') || 'imported';

interface Props {
  rubrics: readonly string[];
  /** What a new rubric is called until it is edited. */
  newSlug: string;
  choice: RubricChoice;
  onChange: (choice: RubricChoice) => void;
}

export function RubricFields({ rubrics, newSlug, choice, onChange }: Props): ReactNode {
  const isTaken = rubrics.includes(choice.slug);
  return (
    <>
      {rubrics.length > 0 && (
        <Field label="Rubric" className="w-48">
          <Select
            value={choice.isNew ? '' : choice.slug}
            onChange={({ target }) => onChange({ slug: target.value || newSlug, isNew: !target.value })}
          >
            {rubrics.map((slug) => (
              <option key={slug}>{slug}</option>
            ))}
            <option value="">A new one</option>
          </Select>
        </Field>
      )}
      {choice.isNew && (
        <Field label="New rubric" className="w-56" error={isTaken ? 'A rubric has this name already.' : null}>
          <Input
            required
            spellCheck={false}
            value={choice.slug}
            onChange={({ target }) => onChange({ slug: asSlug(target.value), isNew: true })}
          />
        </Field>
      )}
    </>
  );
}
