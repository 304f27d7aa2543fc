export { bannerOf as riskOf } from './banner.ts';
