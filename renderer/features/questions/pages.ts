import { MessageCircleQuestion, ScrollText } from 'lucide-react';
import type { FeaturePages } from '#renderer/app/index.ts';
import { ASK } from './keys.ts';

export default {
  pages: [
    {
      path: '/questions',
      title: 'Questions',
      access: 'admin',
      nav: { group: 'secondary', order: 70, icon: MessageCircleQuestion, key: 'Q' },
      load: () => import('./questions-page.tsx').then((module) => module.QuestionsPage),
      help: [
        'Ask a model yes-or-no, choice and score questions about text, JSON or images, and get a probability for every answer. The playground makes the same call as POST /v1/evaluate.',
        'Probabilities come from the model’s log-probabilities where its endpoint gives them. Otherwise the model states them, which is rougher. Each answer says which.',
        'Least sure asks the judge whether each unlabelled case passes its rubric, and offers reviewers the cases nearest to even odds first.',
      ],
    },
    {
      path: '/requests',
      title: 'Request log',
      nav: { group: 'secondary', order: 75, icon: ScrollText },
      load: () => import('./request-log.tsx').then((module) => module.RequestLog),
      help: [
        'Every chat and evaluation call of this project, with its model, tokens, cost and latency. Calls are kept for 30 days.',
        'What was sent and answered is stored only while the project keeps content. Switching that off erases what was kept.',
        'The default cache window applies to evaluation calls that send no x-roar-cache-ttl header.',
      ],
    },
  ],
  keys: [ASK],
} satisfies FeaturePages;
