import type { ReactNode } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import { ErrorNote, formatCount, Note, Switch } from '#renderer/ui/index.ts';
import { allowChecker, listCheckers } from '#shared/contracts/url-checks/url-checks.ts';

export function AllowedPeople(): ReactNode {
  const { data, error } = useApi(listCheckers);
  const allow = useAction(allowChecker);
  return (
    <>
      {data?.people.length === 0 && <Note>Nobody else has joined this workstation.</Note>}
      {data?.people.map(({ id, name, isAllowed, scheduled }) => (
        <Switch
          key={id}
          label={name}
          hint={scheduled > 0 && `${formatCount(scheduled, 'scheduled check')}${isAllowed ? '' : ', paused'}`}
          checked={isAllowed}
          onChange={(on) => allow.mutate({ params: { id }, body: { isAllowed: on } })}
        />
      ))}
      <ErrorNote error={error ?? allow.error} />
    </>
  );
}
