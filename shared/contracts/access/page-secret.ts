// A browser sends its cookies to every port of a host, but keeps storage apart for each. So a
// browser's sign-in has two halves: a cookie, and this secret, which the page stores and sends.

/** Carries the secret to the page when it signs in, and back with each call. */
export const PAGE_SECRET_HEADER = 'x-assay-page-secret';

/** Carries it where no header can: in a link's fragment, and in the query of media and downloads. */
export const PAGE_SECRET_QUERY = 'pageSecret';

/** Its key in the page's `localStorage`. */
export const PAGE_SECRET_STORED = 'assay.page-secret';
