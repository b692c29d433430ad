import { Bug } from 'lucide-react';
import type { FeaturePages } from '#renderer/app/index.ts';
import { KEYS } from './keys.ts';

export default {
  pages: [
    {
      path: '/benchmarks',
      title: 'Benchmarks',
      nav: { group: 'secondary', order: 80, icon: Bug, key: 'M' },
      load: () => import('./board/benchmarks-page.tsx').then((module) => module.BenchmarksPage),
      help: [
        'A run has a model review a set of pull requests with known bugs, and scores what it finds. Pick a registered model, or give another endpoint. Assay keeps neither the key nor the model’s name, so give each run a name that you will know.',
        'A board holds the runs that share a set, a prompt and a judge. Bands are 95% intervals: where two overlap by much, the set is too small to tell those models apart.',
      ],
    },
    {
      path: '/benchmarks/:benchmarkId',
      title: 'Benchmark run',
      load: () => import('./run/run-page.tsx').then((module) => module.RunPage),
      help: [
        'Recall is the share of known bugs that the model caught. Precision is the share of its findings that are valid. F1 is their harmonic mean. Reviews that errored count towards neither.',
        'Send findings to review logs each as a case with its ruling as the verdict, so that a report can show how often people agree with the judge.',
      ],
    },
    {
      path: '/benchmarks/:benchmarkId/:recordId',
      title: 'Benchmark record',
      load: () => import('./record/record-page.tsx').then((module) => module.RecordPage),
      help: [
        'One pull request, with its catalogued bugs and the model’s findings under the lines that they name. The model saw the code, but not the catalogue.',
        'A draw is one independent review. Pick one to see only its findings.',
      ],
    },
  ],
  keys: Object.values(KEYS),
} satisfies FeaturePages;
