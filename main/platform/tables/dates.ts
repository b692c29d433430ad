import type { DateOrder } from '#shared/contracts/transfer/transfer.ts';
import { DAY_MS, MINUTE_MS } from '#shared/units.ts';

/** What a cell means under each order, in milliseconds. Most cells mean the same under both. */
export type TimeReadings = Record<DateOrder, number | undefined>;

type Day = [year: number, month: number, day: number];

const CLOCK =
  /(?:^|[t\s,_]+)(?:at )?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))? ?(?<half>[ap](?=\.?m))?(?:\.?m\.?)? ?(?:z|utc|gmt)?(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?)?(?: \(.*\)|\[.*\])?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:[t_ -]?(\d\d)(\d\d)(\d\d)z?)?$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)[.日일]?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const NAMED_MONTH = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|er)?(?: of| de)?[-./ ]*(?<month>\p{L}+)(?: de)?[-.,/ ]*(?<year>\d{4}|\d\d)$/u,
  /^(?<month>\p{L}+)[-. ]+(?<day>\d\d?)(?:st|nd|rd|th)?[-, ]+(?<year>\d{4}|\d\d)$/u,
  /^(?<year>\d{4})[-/ ](?<month>\p{L}+)[-/ ](?<day>\d\d?)$/u,
];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+/;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

/** Spreadsheets count days from here. */
const SERIAL_ZERO = Date.UTC(1899, 11, 30);
/** A bare number is a time only between these. So narrow a span tells days, seconds and their fractions apart. */
const PLAUSIBLE = { from: Date.UTC(1990, 0), to: Date.UTC(2100, 0) };

let monthNames: string[][] | undefined;

/** From 1, by the start of its name. Zero for a word that names no month, or two. */
function monthNamed(word: string): number {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.map((language) =>
      new Date(2000, month).toLocaleString(language, { month: 'long' }).toLowerCase(),
    ),
  );
  const months = monthNames.filter(
    (names) => word.length >= 3 && names.some((name) => name.startsWith(word)),
  );
  return months.length === 1 ? monthNames.indexOf(months[0]!) + 1 : 0;
}

/** Two digits are read as `strptime` does: 69 is 1969, and 68 is 2068. */
function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year < 69 ? 2000 : 1900);
}

function dayIn(text: string, order: DateOrder): Day | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number) as Day;
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year) {
    // No country puts the month first and writes dots.
    const [day, month] = order === 'day-first' || separator === '.' ? [first, second] : [second, first];
    return [fullYear(year), Number(month), Number(day)];
  }
  const named = NAMED_MONTH.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  return named && [fullYear(named.year!), monthNamed(named.month!), Number(named.day)];
}

function startOf([year, month, day]: Day): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists ? date.getTime() : undefined;
}

/** Milliseconds from midnight in UTC. */
function sinceMidnight(clock: Record<string, string | undefined>): number | undefined {
  const { hour, minute, second = '0', half, sign, hours = 0, minutes = 0 } = clock;
  const seconds = Number(second.replace(',', '.'));
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || seconds >= 61 || Number(hours) > 14)
    return undefined;
  const hourOfDay = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return (hourOfDay * 60 + Number(minute) - offset) * MINUTE_MS + Math.round(seconds * 1000);
}

/** A spreadsheet's serial number, or Unix time in seconds, milliseconds, microseconds or nanoseconds. */
function timeOfNumber(number: number): number | undefined {
  const serial = SERIAL_ZERO + Math.round((number * DAY_MS) / 1000) * 1000;
  return [serial, number * 1000, number, number / 1000, number / 1_000_000]
    .map(Math.round)
    .find((time) => time >= PLAUSIBLE.from && time < PLAUSIBLE.to);
}

function timeIn(text: string, order: DateOrder): number | undefined {
  if (/^\d+([.,]\d+)?$/.test(text)) return timeOfNumber(Number(text.replace(',', '.')));
  const clock = CLOCK.exec(text);
  const day = dayIn(text.slice(0, clock?.index), order);
  const start = day && startOf(day);
  const rest = clock ? sinceMidnight(clock.groups!) : 0;
  return start === undefined || rest === undefined ? undefined : start + rest;
}

/** Reads a date or a time as people and programs spell it. One that names no zone is in UTC. */
export function readTime(cell: string): TimeReadings {
  const text = cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(WEEKDAY, '')
    .replace(
      COMPACT,
      (_, year, month, day, hour = '00', minute = '00', second = '00') =>
        `${year}-${month}-${day} ${hour}:${minute}:${second}`,
    );
  return { 'day-first': timeIn(text, 'day-first'), 'month-first': timeIn(text, 'month-first') };
}
