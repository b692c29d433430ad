import type { ReactNode } from 'react';
import { useApi } from '#renderer/app/index.ts';
import { Field, Select } from '#renderer/ui/index.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';

export interface Grader {
  version: number;
  /** Left out for the version's own judge. */
  model?: string;
}

interface Props {
  /** Says which side of a comparison this is. */
  side?: string;
  versions: readonly VersionView[];
  value: Grader;
  onChange: (grader: Grader) => void;
}

export function GraderFields({ side, versions, value, onChange }: Props): ReactNode {
  const models = useApi(listModels).data?.models ?? [];
  return (
    <div className="grid auto-cols-fr grid-flow-col gap-3">
      <Field label={side ? `${side} version` : 'Version'}>
        <Select
          value={value.version}
          onChange={(event) => onChange({ ...value, version: Number(event.target.value) })}
        >
          {versions.map(({ version, current }) => (
            <option key={version} value={version}>
              Version {version}
              {current && ' (current)'}
            </option>
          ))}
        </Select>
      </Field>
      {models.length > 0 && (
        <Field label={side ? `${side} judge` : 'Judge'}>
          <Select
            value={value.model ?? ''}
            onChange={(event) => onChange({ ...value, model: event.target.value || undefined })}
          >
            <option value="">The version’s own</option>
            {models.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </Select>
        </Field>
      )}
    </div>
  );
}
