export { PriceField } from './price-field.tsx';
