import * as z from 'zod';
import { timestamp } from '../values.ts';
import { contract } from '../route.ts';

const notificationView = z.object({
  id: z.int(),
  title: z.string(),
  detail: z.string().nullable(),
  link: z.string().nullable(),
  isFailure: z.boolean(),
  isRead: z.boolean(),
  createdAt: timestamp,
});
export type NotificationView = z.infer<typeof notificationView>;

export const listNotifications = contract({
  method: 'GET',
  path: '/api/app/notifications',
  summary: "Your notifications and the open project's, newest first",
  access: 'person',
  response: z.object({ notifications: z.array(notificationView) }),
  topics: ['notifications'],
});

export const readNotifications = contract({
  method: 'POST',
  path: '/api/app/notifications/read',
  summary: 'Mark your notifications as read, up to the newest that you saw',
  access: 'person',
  body: z.object({ through: z.int() }),
});
