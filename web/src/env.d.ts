// For ESLint, whose TypeScript cannot read .vue files. The type checker (vue-tsc) sees their real types.
declare module '*.vue' {
  import type { DefineComponent } from 'vue'
  const component: DefineComponent
  export default component
}
