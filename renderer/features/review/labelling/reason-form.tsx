import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useKeys, useMe } from '#renderer/app/index.ts';
import { Checkbox, Kbd, Textarea } from '#renderer/ui/index.ts';
import { LIMITS } from '#shared/limits.ts';
import { LABEL_KEYS } from '../keys.ts';
import { saveDraft, useAddAsRule, useDraft } from './drafts.ts';
import { suggestRules } from './suggestions.ts';
import { breaking } from './use-label-keys.ts';
import type { Decision } from './give.ts';
import type { SeenRules } from './use-rules.ts';
import { VerdictButton } from './verdict-button.tsx';

/** Safari sends the Enter that ends a composition with this code, and with isComposing false. */
const COMPOSING_KEY_CODE = 229;

interface Props {
  externalId: string;
  rules: SeenRules;
  onDecide: (decision: Decision) => void;
  /** False in the rows of a list that the keys are not on. */
  hasKeys: boolean;
  /** While the case is not to be seen, its reason can be typed but not saved. */
  isPaused?: boolean;
  /** For a row of a list: a shorter field, with its suggestions below it. */
  compact?: boolean;
  /** Brings the form into view, before its field takes the focus. */
  onOpen?: () => void;
  /** Goes before the Fail button. */
  children?: ReactNode;
}

export function ReasonForm({
  externalId,
  rules,
  onDecide,
  hasKeys,
  isPaused,
  compact,
  onOpen,
  children,
}: Props): ReactNode {
  const personId = useMe().id;
  const draft = useDraft(personId, externalId);
  const field = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [addAsRule, setAddAsRule] = useAddAsRule(personId, rules.rubric);
  const [isTyping, setTyping] = useState(false);
  const [picked, setPicked] = useState<string>();
  const suggested = isTyping ? suggestRules(rules.texts, draft) : [];
  const pickedAt = suggested.findIndex((index) => rules.texts[index] === picked);

  function open(): void {
    if (onOpen) flushSync(onOpen);
    field.current?.focus();
    field.current?.setSelectionRange(draft.length, draft.length);
  }
  useKeys([
    { ...LABEL_KEYS.explain, enabled: hasKeys, run: open },
    { ...LABEL_KEYS.addAsRule, enabled: hasKeys, run: () => setAddAsRule(!addAsRule) },
  ]);

  function fail(rule?: string): void {
    if (isPaused) return;
    const reason = draft.trim() || null;
    field.current?.blur();
    onDecide(rule ? breaking(rule) : { verdict: 'fail', reason, addAsRule: addAsRule && reason !== null });
  }

  function steer(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    if (event.key === 'Escape') field.current?.blur();
    else if (event.key === 'Enter' && !event.shiftKey) {
      if (!event.repeat) fail(pickedAt === -1 ? undefined : picked);
    } else if (suggested.length > 0 && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      // The typed text is one more stop in the round.
      const stops = [undefined, ...suggested.map((index) => rules.texts[index])];
      const step = event.key === 'ArrowDown' ? 1 : -1;
      setPicked(stops.at((pickedAt + 1 + step) % stops.length));
    } else return;
    event.preventDefault();
  }

  return (
    <div className="space-y-2">
      <div className="relative">
        <Textarea
          ref={field}
          aria-label="Why it fails"
          placeholder="Why it fails"
          rows={compact ? 1 : 3}
          maxLength={LIMITS.reasonLength}
          className={clsx('resize-none pr-8', compact && 'field-sizing-content max-h-28')}
          value={draft}
          aria-autocomplete="list"
          aria-controls={suggested.length > 0 ? listId : undefined}
          aria-activedescendant={pickedAt === -1 ? undefined : `${listId}-${pickedAt}`}
          onChange={(event) => {
            setPicked(undefined);
            saveDraft(personId, externalId, event.target.value);
          }}
          onKeyDown={steer}
          onFocus={() => setTyping(true)}
          onBlur={() => {
            setTyping(false);
            setPicked(undefined);
          }}
        />
        {hasKeys && !isTyping && (
          <Kbd
            action={LABEL_KEYS.explain.id}
            decorative
            className="pointer-events-none absolute top-2 right-2 text-muted"
          />
        )}
        {suggested.length > 0 && (
          <div
            className={clsx(
              'floating absolute inset-x-0 z-10 p-1',
              compact ? 'top-full mt-11' : 'bottom-full mb-1',
            )}
          >
            <p className="flex items-center justify-between px-2 py-1 text-xs text-muted">
              Cite a rule that says this <Kbd keys="ArrowDown Enter" decorative />
            </p>
            <div id={listId} role="listbox" aria-label="Rules like this">
              {suggested.map((index, place) => (
                <button
                  key={index}
                  id={`${listId}-${place}`}
                  type="button"
                  role="option"
                  tabIndex={-1}
                  aria-selected={place === pickedAt}
                  className="flex w-full gap-2 rounded-md px-2 py-1.5 text-left hover:bg-hover aria-selected:bg-accent-soft"
                  onClick={() => fail(rules.texts[index])}
                  onMouseDown={(event) => event.preventDefault()}
                >
                  <span className="text-muted">{index + 1}</span>
                  <span dir="auto" className="line-clamp-2">
                    {rules.texts[index]}
                  </span>
                </button>
              ))}
            </div>
          </div>
        )}
      </div>
      <div className="flex items-center gap-1.5">
        <Checkbox
          label="Add as rule"
          className="text-xs whitespace-nowrap text-muted"
          checked={addAsRule}
          onChange={setAddAsRule}
        />
        {!compact && <Kbd action={LABEL_KEYS.addAsRule.id} decorative className="text-muted" />}
        <span className="flex-1" />
        {children}
        <VerdictButton
          variant="fail"
          size={compact ? 'sm' : 'md'}
          icon={X}
          disabled={isPaused}
          onPress={() => fail()}
        >
          Fail
          {!compact && <Kbd keys="Enter" decorative className="-mr-1 ml-0.5" />}
        </VerdictButton>
      </div>
    </div>
  );
}
