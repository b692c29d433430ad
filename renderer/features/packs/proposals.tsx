import type { ReactNode } from 'react';
import { useAction, useCan } from '#renderer/app/index.ts';
import { Button, Card, ErrorNote, Section } from '#renderer/ui/index.ts';
import { decideProposal, type ProposalView } from '#shared/contracts/transfer/packs.ts';

export function Proposals({ proposals }: { proposals: ProposalView[] }): ReactNode {
  const canDecide = useCan('admin');
  const decide = useAction(decideProposal);
  if (proposals.length === 0) return null;
  return (
    <Section
      title="Proposed rules"
      description="Reviewers wrote these while labelling. Adding one saves a new current version of its rubric."
    >
      <ErrorNote error={decide.error} />
      <Card className="divide-y">
        {proposals.map(({ id, text, reviewer, pack, rubric }) => (
          <div key={id} className="flex items-center gap-2 px-4 py-3">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p>{text}</p>
              <p className="text-xs text-muted">
                {reviewer}, in {pack}
              </p>
            </div>
            {canDecide && (
              <>
                <Button
                  size="sm"
                  variant="ghost"
                  onClick={() => decide.mutate({ params: { id }, body: { accept: false } })}
                >
                  Dismiss
                </Button>
                <Button size="sm" onClick={() => decide.mutate({ params: { id }, body: { accept: true } })}>
                  Add to {rubric}
                </Button>
              </>
            )}
          </div>
        ))}
      </Card>
    </Section>
  );
}
