import { ChartNoAxesColumn } from 'lucide-react';
import type { FeaturePages } from '#renderer/app/index.ts';
import { REPORT_KEYS } from './keys.ts';

export default {
  keys: Object.values(REPORT_KEYS),
  pages: [
    {
      path: '/reports',
      title: 'Reports',
      nav: { group: 'primary', order: 40, icon: ChartNoAxesColumn, key: 'P' },
      load: () => import('./reports-page.tsx').then((module) => module.ReportsPage),
      help: [
        'A report measures one version of a rubric against your labels, which it freezes when it starts. It runs whether or not its page is open.',
        'The bars show fail recall with its 95% interval, without the cases that the version’s rules came from. Open a report for the rest.',
      ],
    },
    {
      path: '/reports/:id',
      title: 'Report',
      load: () => import('./report/report-page.tsx').then((module) => module.ReportPage),
      help: [
        'Product is how your product’s own verdicts for this version agree with the labels. Regrade is how Assay’s judge does with the same rules.',
        'Fail recall is the share of the cases that people failed which the grader failed too. Fail precision is the share of the grader’s fails that people failed. Kappa is agreement beyond chance: 0 is none, and 1 is perfect. Bands are 95% intervals.',
        'Choose a cell of a matrix to list its cases. Open a case for the reasons, and for exactly what the judge was sent.',
      ],
    },
    {
      path: '/comparisons/:a/:b',
      title: 'Comparison',
      load: () => import('./compare/compare-page.tsx').then((module) => module.ComparePage),
      help: [
        'Both sides regrade the same frozen cases. The verdict counts only those that both judged and that no rule came from.',
        'Better means that the candidate wins beyond chance on the fails or on the passes, and is at most 2 points lower on the other. A trade-off wins one and loses the other. Worse loses one and wins neither. Anything else is too early to say.',
      ],
    },
  ],
} satisfies FeaturePages;
