import { asset } from '../../electron/assets.ts';
import type { DemoGallery } from '../../electron/demo-gallery.ts';
import { createGallery } from './gallery.ts';

export const gallery: DemoGallery = createGallery(asset('gallery'));
