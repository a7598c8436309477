import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

export default defineConfig(
  { ignores: ['**/dist', 'test-results', 'src/*/schema.d.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.ts', '**/*.vue'],
    extends: [ts.configs.strictTypeChecked, vue.configs['flat/recommended']],
    languageOptions: {
      parserOptions: { parser: ts.parser, project: './tsconfig.json', extraFileExtensions: ['.vue'] },
    },
    rules: {
      ...vue.configs['no-layout-rules'].rules,
      'no-undef': 'off', // the type checker knows the globals
      'vue/require-default-prop': 'off', // an optional prop is undefined, and typed so
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['public/*.js'],
    languageOptions: {
      ecmaVersion: 3,
      sourceType: 'script',
      globals: { window: false, document: false, CSS: false },
    },
  },
)
