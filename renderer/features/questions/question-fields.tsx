import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, Input, Segmented, Textarea } from '#renderer/ui/index.ts';
import type { DraftQuestion } from './draft.ts';

const TYPES = [
  { value: 'boolean', label: 'Yes or no' },
  { value: 'choice', label: 'Choice' },
  { value: 'score', label: 'Score' },
] as const;

const LINES = {
  choice: 'Options, one on each line, as name: meaning',
  score: 'Rungs, one on each line, lowest first',
};

interface Props {
  value: DraftQuestion;
  /** Counted from 1. */
  place: number;
  /** It was just added, so what is typed next is meant for it. */
  isNew: boolean;
  onChange: (value: DraftQuestion) => void;
  onRemove: () => void;
}

export function QuestionFields({ value, place, isNew, onChange, onRemove }: Props): ReactNode {
  const field = (name: 'name' | 'instructions' | 'lines', label: string) => ({
    'aria-label': `${label} (question ${place})`,
    placeholder: label,
    value: value[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...value, [name]: target.value }),
  });
  return (
    <div className="min-w-0 space-y-2">
      <div className="flex items-center gap-2">
        <Input className="font-mono" {...field('name', 'Name')} />
        <Segmented
          label={`Type (question ${place})`}
          value={value.type}
          options={TYPES}
          onChange={(type) => onChange({ ...value, type })}
        />
        <IconButton icon={X} label={`Remove question ${place}`} onClick={onRemove} />
      </div>
      <Input autoFocus={isNew} {...field('instructions', 'The question in words')} />
      {value.type !== 'boolean' && <Textarea {...field('lines', LINES[value.type])} />}
    </div>
  );
}
