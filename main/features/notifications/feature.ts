import type { Feature } from '#platform/feature.ts';
import { handle, type PersonCaller } from '#platform/http/route.ts';
import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import {
  listNotifications,
  type NotificationView,
  readNotifications,
} from '#shared/contracts/workstation/notifications.ts';
import { MOST_KEPT } from './notify.ts';

type Row = Pick<NotificationView, 'id' | 'title' | 'detail' | 'link'> &
  Record<'isFailure' | 'isRead' | 'createdAt', number>;

function notificationsFor(store: Store, { projectId, personId, isOwner }: PersonCaller): NotificationView[] {
  const rows = store.all<Row>(
    `SELECT id, title, detail, link, is_failure AS isFailure, created_at AS createdAt,
       EXISTS (SELECT 1 FROM notification_reads WHERE notification_id = n.id AND person_id = @personId) AS isRead
     FROM notifications n
     WHERE (project_id = @projectId OR project_id IS NULL)
       AND (person_id = @personId OR (person_id IS NULL AND (project_id IS NOT NULL OR @isOwner)))
     ORDER BY id DESC LIMIT ${MOST_KEPT}`,
    { projectId, personId, isOwner: Number(isOwner) },
  );
  return rows.map((row) => ({
    ...row,
    isFailure: row.isFailure === 1,
    isRead: row.isRead === 1,
    createdAt: isoTime(row.createdAt),
  }));
}

export const notifications: Feature = {
  routes: [
    handle(listNotifications, ({ platform, caller }) => ({
      notifications: notificationsFor(platform.store, caller),
    })),

    handle(readNotifications, ({ platform: { store }, caller, body }) =>
      store.write((tx) => {
        for (const { id, isRead } of notificationsFor(store, caller)) {
          if (isRead || id > body.through) continue;
          tx.run('INSERT INTO notification_reads VALUES (?, ?)', id, caller.personId);
        }
        tx.publish(caller.projectId, 'notifications');
      }),
    ),
  ],
};
