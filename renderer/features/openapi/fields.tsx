import type { ReactNode } from 'react';
import type { JsonSchema } from '#shared/contracts/workstation/openapi.ts';

const BOUNDS = {
  minimum: 'from',
  maximum: 'up to',
  maxLength: 'most characters:',
  maxItems: 'most items:',
  default: 'default:',
} as const;

/** The forms that a value may take, null aside. */
function formsOf(schema: JsonSchema): JsonSchema[] {
  const forms = (schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema];
  return forms.filter((form) => form.type !== 'null');
}

const itemsOf = (schema: JsonSchema): JsonSchema => (schema.items ?? {}) as JsonSchema;

/** What an object holds under names that the caller or the answer chooses. */
function valuesOf({ properties, additionalProperties }: JsonSchema): JsonSchema | undefined {
  const isDescribed =
    typeof additionalProperties === 'object' && Object.keys(additionalProperties).length > 0;
  return !properties && isDescribed ? additionalProperties : undefined;
}

function typeName(schema: JsonSchema): string {
  const names = formsOf(schema).map((form) => {
    const values = form.enum ?? (form.const === undefined ? undefined : [form.const]);
    if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
    if (form.type === 'array') return `list of ${grouped(itemsOf(form))}`;
    const named = valuesOf(form);
    return named
      ? `map from name to ${grouped(named)}`
      : [form.type ?? 'any JSON']
          .flat()
          .filter((type) => type !== 'null')
          .join(' | ');
  });
  return [...new Set(names)].join(' | ');
}

function grouped(schema: JsonSchema): string {
  const name = typeName(schema);
  return name.includes(' | ') ? `(${name})` : name;
}

/** Descriptions are Markdown, of which they use only `code`. */
export function withCode(text: string): ReactNode {
  return text.split('`').map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <code key={index} className="font-mono text-xs">
        {piece}
      </code>
    ),
  );
}

function objectsIn(schema: JsonSchema): JsonSchema[] {
  return formsOf(schema).flatMap((form) => {
    const inside = form.type === 'array' ? itemsOf(form) : valuesOf(form);
    if (inside) return objectsIn(inside);
    return form.properties ? [form] : [];
  });
}

function boundsOf(schema: JsonSchema): string {
  const facts = { ...formsOf(schema)[0], ...schema };
  return Object.entries(BOUNDS)
    .filter(
      ([name]) => facts[name] !== undefined && Math.abs(Number(facts[name])) !== Number.MAX_SAFE_INTEGER,
    )
    .map(([name, words]) => `${words} ${JSON.stringify(facts[name])}`)
    .join(', ');
}

interface FieldProps {
  name: string;
  schema: JsonSchema;
  required: boolean;
  isAnswer?: boolean;
}

export function FieldRow({ name, schema, required, isAnswer }: FieldProps): ReactNode {
  return (
    <li className="py-1">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <code className="font-mono text-xs font-medium">{name}</code>
        <span className="text-xs text-muted">{typeName(schema)}</span>
        {required && !isAnswer && <span className="text-xs text-accent">required</span>}
        <span className="text-xs text-faint">{boundsOf(schema)}</span>
      </p>
      {schema.description && <p className="text-muted">{withCode(schema.description)}</p>}
      <Fields schema={schema} isAnswer={isAnswer} className="mt-1 border-l pl-4" />
    </li>
  );
}

/** The fields of an object, or of each form that it may take. */
export function Fields({
  schema,
  isAnswer,
  className,
}: {
  schema: JsonSchema;
  isAnswer?: boolean;
  className?: string;
}): ReactNode {
  return objectsIn(schema).map(({ properties = {}, required = [] }, index) => (
    <ul key={index} className={className}>
      {Object.entries(properties).map(([name, field]) => (
        <FieldRow
          key={name}
          name={name}
          schema={field as JsonSchema}
          required={required.includes(name)}
          isAnswer={isAnswer}
        />
      ))}
    </ul>
  ));
}
