export { build as default } from './site'
