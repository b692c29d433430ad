import { clsx } from 'clsx';
import { Bell as BellIcon, CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, Link, useApi, useKeys } from '#renderer/app/index.ts';
import { EmptyState, IconButton, Popover, RelativeTime, toastError } from '#renderer/ui/index.ts';
import {
  listNotifications,
  type NotificationView,
  readNotifications,
} from '#shared/contracts/workstation/notifications.ts';
import { OPEN_BELL } from './keys.ts';

function Item({
  notification,
  onFollow,
}: {
  notification: NotificationView;
  onFollow: () => void;
}): ReactNode {
  const { title, detail, link, isFailure, isRead, createdAt } = notification;
  return (
    <li className={clsx('relative py-2.5 pr-3 pl-7', link && 'hover:bg-hover')}>
      {!isRead && (
        <span
          role="img"
          aria-label="Unread"
          className="absolute top-4.5 left-3 size-1.5 rounded-full bg-accent"
        />
      )}
      <div className="flex items-start gap-1.5">
        {isFailure && <CircleAlert className="mt-0.5 text-fail" />}
        <p className="flex-1 font-medium wrap-anywhere">
          {link ? (
            <Link to={link} onClick={onFollow} className="after:absolute after:inset-0">
              {title}
            </Link>
          ) : (
            title
          )}
        </p>
        <RelativeTime time={createdAt} className="shrink-0 pl-2 text-xs leading-5 text-faint" />
      </div>
      {detail && (
        <p dir="auto" className="line-clamp-3 wrap-anywhere text-muted">
          {detail}
        </p>
      )}
    </li>
  );
}

export function Bell(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const notifications = useApi(listNotifications).data?.notifications ?? [];
  const unread = notifications.filter(({ isRead }) => !isRead);
  useKeys([{ ...OPEN_BELL, run: () => setOpen(true) }]);

  // Marked on closing, so that the new ones stand out for as long as the list is open.
  function close(): void {
    setOpen(false);
    if (unread[0]) call(readNotifications, { body: { through: unread[0].id } }).catch(toastError);
  }

  const label = unread.length > 0 ? `Notifications, ${unread.length} unread` : 'Notifications';
  return (
    <Popover
      label="Notifications"
      className="w-96"
      open={isOpen}
      onOpenChange={(opens) => (opens ? setOpen(true) : close())}
      trigger={
        <IconButton icon={BellIcon} label={label} action={OPEN_BELL.id} className="relative">
          {unread.length > 0 && (
            <span
              className={clsx(
                'absolute top-1 right-1 size-2 rounded-full ring-2 ring-surface',
                unread.some(({ isFailure }) => isFailure) ? 'bg-fail' : 'bg-accent',
              )}
            />
          )}
        </IconButton>
      }
    >
      <h2 className="border-b px-3 py-2 font-semibold">Notifications</h2>
      {notifications.length === 0 ? (
        <EmptyState title="Nothing yet">Finished reports, new rules and new keys appear here.</EmptyState>
      ) : (
        <ul tabIndex={0} className="max-h-112 divide-y overflow-auto outline-none">
          {notifications.map((notification) => (
            <Item key={notification.id} notification={notification} onFollow={close} />
          ))}
        </ul>
      )}
    </Popover>
  );
}
