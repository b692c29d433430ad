import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, Link } from '#renderer/app/index.ts';
import { Section } from '#renderer/ui/index.ts';
import type { Steps } from '#shared/contracts/workstation/overview.ts';
import { ImportButton, ImportFolderButton } from '../transfer/index.ts';
import { WIRING_ID } from './wiring.tsx';

function stepsFor(slug: string | undefined): { id: keyof Steps; title: string; about: string; to: string }[] {
  return [
    {
      id: 'project',
      title: 'Create a project',
      about: 'One for each product or agent.',
      to: '/settings/project',
    },
    {
      id: 'key',
      title: 'Create an API key',
      about: 'Your product calls Assay with it.',
      to: '/settings/developers',
    },
    {
      id: 'rubric',
      title: 'Write a rubric',
      about: 'Instructions, and one rule per line.',
      to: slug ? '/rubrics' : '/new-rubric',
    },
    {
      id: 'product',
      title: 'Wire up your product',
      about: 'Log each case with its verdict.',
      to: `/#${WIRING_ID}`,
    },
    {
      id: 'labels',
      title: 'Label cases',
      about: 'Pass or fail, with one key each.',
      to: href('/review', {}, { rubric: slug }),
    },
    {
      id: 'report',
      title: 'Run a report',
      about: 'See how often the grader agrees with you.',
      to: slug ? `/rubrics/${slug}` : '/rubrics',
    },
  ];
}

export function FirstSteps({ steps, slug }: { steps: Steps; slug: string | undefined }): ReactNode {
  const listed = stepsFor(slug);
  const left = listed.filter(({ id }) => !steps[id]);
  return (
    <Section
      title="First steps"
      actions={
        <>
          <span className="text-muted">
            {listed.length - left.length} of {listed.length} done
          </span>
          {!steps.product && (
            <>
              <ImportButton />
              <ImportFolderButton />
            </>
          )}
        </>
      }
    >
      <ol aria-label="First steps" className="grid grid-cols-3 gap-2">
        {listed.map(({ id, title, about, to }, index) => {
          const isNext = id === left[0]?.id;
          return (
            <li key={id} className="flex">
              <Link
                to={to}
                aria-current={isNext ? 'step' : undefined}
                className={clsx(
                  'card flex flex-1 gap-3 p-3',
                  isNext ? 'border-accent' : 'hover:border-line-strong',
                )}
              >
                <span
                  className={clsx(
                    'flex size-5 shrink-0 items-center justify-center rounded-full text-2xs font-semibold',
                    steps[id]
                      ? 'bg-accent-soft text-accent'
                      : isNext
                        ? 'bg-accent text-on-solid'
                        : 'border border-line-strong text-muted',
                  )}
                >
                  {steps[id] ? <Check role="img" aria-label="Done" className="size-3 stroke-3" /> : index + 1}
                </span>
                <span>
                  <span className={clsx('block font-medium', steps[id] && 'text-muted')}>{title}</span>
                  {left.length > 0 && <span className="block text-xs leading-5 text-muted">{about}</span>}
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
