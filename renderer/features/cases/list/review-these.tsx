import { type ReactNode, useRef } from 'react';
import { href, navigate, useApi, useKeys } from '#renderer/app/index.ts';
import { Button, Menu, MenuItem } from '#renderer/ui/index.ts';
import type { CaseFilter, CaseView } from '#shared/contracts/cases/cases.ts';
import { listRubrics } from '#shared/contracts/rubrics/rubrics.ts';
import { CASE_KEYS } from '../keys.ts';

interface Props {
  filter: CaseFilter;
  selected: readonly CaseView[];
}

function queueAddress(rubric: string, { filter, selected }: Props): string {
  if (selected.length === 0) return href('/review', {}, { ...filter, rubric, queue: 'filter' });
  const cases = selected.filter((each) => each.rubric === rubric).map(({ revisionId }) => revisionId);
  return href('/review', {}, { rubric, queue: 'selection', cases: cases.join() });
}

/** A queue belongs to one rubric, so this asks which where the cases may have several. */
export function ReviewThese(props: Props): ReactNode {
  const { filter, selected } = props;
  const button = useRef<HTMLButtonElement>(null);
  useKeys([{ ...CASE_KEYS.review, run: () => button.current?.click() }]);
  const all = useApi(listRubrics).data?.rubrics.map(({ slug }) => slug) ?? [];
  const filtered = filter.rubric ? [filter.rubric] : all;
  const slugs = selected.length > 0 ? [...new Set(selected.map(({ rubric }) => rubric))] : filtered;
  const go = (slug: string): void => navigate(queueAddress(slug, props));

  const trigger = (
    <Button
      ref={button}
      variant="primary"
      action={CASE_KEYS.review.id}
      onClick={() => slugs.length === 1 && go(slugs[0]!)}
    >
      Review these
    </Button>
  );
  if (slugs.length <= 1) return trigger;
  return (
    <Menu trigger={trigger}>
      {slugs.map((slug) => (
        <MenuItem key={slug} onClick={() => go(slug)}>
          {slug}
        </MenuItem>
      ))}
    </Menu>
  );
}
