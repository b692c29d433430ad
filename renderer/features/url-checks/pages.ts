import { Globe } from 'lucide-react';
import type { FeaturePages } from '#renderer/app/index.ts';

export default {
  pages: [
    {
      path: '/url-checks',
      title: 'URL checks',
      access: 'person',
      nav: { group: 'secondary', order: 90, icon: Globe, key: 'L' },
      load: () => import('./services-page.tsx').then((module) => module.ServicesPage),
      help: [
        'Add a service with its base URL, then checks: a page and its pass criteria in plain English. A run opens the page in a real browser, and the judge rules on each criterion.',
        'Checks belong to your account, not to a project. The bell rings when a result changes. Only the owner, and people switched on under Who may run checks, can add or run them.',
      ],
    },
    {
      path: '/url-checks/:id',
      title: 'URL check',
      access: 'person',
      load: () => import('./check-page.tsx').then((module) => module.CheckPage),
      help: [
        'Pick a run in the strip to see its verdicts, with its screenshot beside that of the run before it.',
        'Send to review turns the run into a case in your current project, so that people can measure the judge.',
      ],
    },
  ],
} satisfies FeaturePages;
