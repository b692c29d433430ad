import type { FeaturePages } from '#renderer/app/index.ts';
import { ADD_MODEL } from './keys.ts';

export default {
  settings: [
    {
      id: 'models',
      title: 'Models',
      keywords: 'judge endpoints',
      group: 'Workstation',
      order: 10,
      access: 'owner',
      load: () => import('./models-section.tsx').then((module) => module.ModelsSection),
      help: [
        'A model is an endpoint that speaks the OpenAI or the Anthropic protocol, hosted or on your own machine. Every project can use it.',
        'The default judge regrades cases, answers typed questions and rules on URL checks. A rubric version can name another model by its id.',
        'Test makes two small calls, and shows whether the model gives JSON, sees images and reports log-probabilities.',
        'Keys are encrypted on disk and never shown again. Prices decide what reports and suites cost, and which model a suite routes to.',
      ],
    },
  ],
  keys: [ADD_MODEL],
} satisfies FeaturePages;
