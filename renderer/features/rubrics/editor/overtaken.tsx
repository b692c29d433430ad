import type { ReactNode } from 'react';
import { useApi } from '#renderer/app/index.ts';
import { Button, formatCount, Note } from '#renderer/ui/index.ts';
import { getVersion, type VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { ruleKey } from '#shared/rules/trace.ts';
import { type Draft, rulesOfDraft, rulesOfVersion } from './draft.ts';

interface Props {
  draft: Draft;
  current: VersionView;
  onChange: (fields: Partial<Draft>) => void;
}

/** Labels add rules at any time, and saving an older draft would drop them unnoticed. */
export function Overtaken({ draft, current, onChange }: Props): ReactNode {
  const { slug, basedOn = current.version } = draft;
  const isOvertaken = basedOn !== current.version;
  const { data: base } = useApi(getVersion, { params: { slug, version: basedOn } }, { enabled: isOvertaken });
  if (!isOvertaken || !base) return null;

  const seen = new Set([...base.rules, ...rulesOfDraft(draft).map(({ text }) => text)].map(ruleKey));
  const added = rulesOfVersion(current).filter(({ text }) => !seen.has(ruleKey(text)));

  function takeIn(): void {
    onChange({
      basedOn: current.version,
      rulesText: [draft.rulesText.trimEnd(), ...added.map(({ text }) => text)].join('\n'),
      known: [...draft.known, ...added],
    });
  }

  return (
    <Note tone="warn" role="status">
      This draft began from version {basedOn}, and version {current.version} is current now.
      {added.length > 0 && (
        <>
          <ul className="my-2 list-disc pl-4">
            {added.map(({ text }, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
          <Button size="sm" className="text-ink" onClick={takeIn}>
            Add its {formatCount(added.length, 'new rule')}
          </Button>
        </>
      )}
    </Note>
  );
}
