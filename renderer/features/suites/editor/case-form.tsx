import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Field, IconButton, Input, Select, Textarea } from '#renderer/ui/index.ts';
import type { SuiteCase } from '#shared/contracts/suites/suites.ts';
import { CheckEditor, JsonField, NumberField } from '../../checks/index.ts';

type Message = NonNullable<SuiteCase['messages']>[number];

interface Props {
  value: SuiteCase;
  onChange: (value: SuiteCase) => void;
  /** It was just added, so what is typed next is meant for it. */
  isNew: boolean;
}

export function CaseForm({ value, onChange, isNew }: Props): ReactNode {
  const [focusedTurn, setFocusedTurn] = useState(isNew ? 0 : undefined);
  const change = (fields: Partial<SuiteCase>): void => onChange({ ...value, ...fields });
  const messages: Message[] = value.messages?.length
    ? value.messages
    : [{ role: 'user', content: value.prompt ?? '' }];

  /** One message from the user is kept as a plain prompt. */
  function setMessages(next: Message[]): void {
    const isPrompt = next.length === 1 && next[0]?.role === 'user';
    change(
      isPrompt ? { prompt: next[0]?.content, messages: undefined } : { prompt: undefined, messages: next },
    );
  }
  function addTurn(): void {
    const role = messages.at(-1)?.role === 'user' ? 'assistant' : 'user';
    setMessages([...messages, { role, content: '' }]);
    setFocusedTurn(messages.length);
  }
  const number = (
    name: 'weight' | 'max_tokens' | 'temperature',
    label: string,
    placeholder: string,
  ): ReactNode => (
    <NumberField
      label={label}
      placeholder={placeholder}
      value={value[name] ?? undefined}
      onChange={(given) => change({ [name]: given })}
    />
  );

  return (
    <>
      <div className="space-y-1.5">
        {value.messages?.length ? (
          <Conversation messages={messages} focusedTurn={focusedTurn} onChange={setMessages} />
        ) : (
          <Field label="Prompt">
            <Textarea
              autoFocus={focusedTurn === 0}
              value={value.prompt ?? ''}
              onChange={({ target }) => change({ prompt: target.value })}
            />
          </Field>
        )}
        <Button size="sm" variant="ghost" icon={Plus} onClick={addTurn}>
          Add a turn
        </Button>
      </div>
      <CheckEditor value={value.check} onChange={(check) => change({ check })} />
      <div className="grid grid-cols-4 gap-3 border-t pt-4">
        <Field label="Case name">
          <Input
            placeholder="Optional"
            value={value.name ?? ''}
            onChange={({ target }) => change({ name: target.value || undefined })}
          />
        </Field>
        {number('weight', 'Weight', '1')}
        {number('max_tokens', 'Most tokens', 'Default')}
        {number('temperature', 'Temperature', 'Default')}
        <Field label="System prompt" className="col-span-2">
          <Textarea
            value={value.system ?? ''}
            onChange={({ target }) => change({ system: target.value || undefined })}
          />
        </Field>
        <JsonField
          label="Response format"
          className="col-span-2"
          rows={3}
          placeholder='{"type": "json_object"}'
          value={value.response_format ?? undefined}
          onChange={(format) => change({ response_format: format as SuiteCase['response_format'] })}
        />
      </div>
    </>
  );
}

function Conversation({
  messages,
  focusedTurn,
  onChange,
}: {
  messages: Message[];
  focusedTurn?: number;
  onChange: (messages: Message[]) => void;
}): ReactNode {
  return messages.map((message, index) => {
    const change = (fields: Partial<Message>): void =>
      onChange(messages.with(index, { ...message, ...fields }));
    return (
      <div key={index} className="flex items-start gap-2">
        <Select
          aria-label={`Speaker of turn ${index + 1}`}
          className="w-28 shrink-0"
          value={message.role}
          onChange={({ target }) => change({ role: target.value as Message['role'] })}
        >
          <option value="user">User</option>
          <option value="assistant">Assistant</option>
          <option value="system">System</option>
        </Select>
        <Textarea
          aria-label={`Turn ${index + 1}`}
          autoFocus={index === focusedTurn}
          rows={2}
          value={message.content}
          onChange={({ target }) => change({ content: target.value })}
        />
        <IconButton
          icon={X}
          label={`Remove turn ${index + 1}`}
          onClick={() => onChange(messages.toSpliced(index, 1))}
        />
      </div>
    );
  });
}
