import { createRouter, createWebHistory } from 'vue-router'
import PasswordPage from './account/PasswordPage.vue'
import ResetPage from './account/ResetPage.vue'
import EditorPage from './editor/EditorPage.vue'
import BatchFrame from './form/BatchFrame.vue'
import HistoryPage from './history/HistoryPage.vue'
import RevisionPage from './history/RevisionPage.vue'
import RevisionsPage from './history/RevisionsPage.vue'
import HomePage from './home/HomePage.vue'
import ReceiptPage from './receipt/ReceiptPage.vue'
import VerifyPage from './receipt/VerifyPage.vue'
import ReviewPage from './review/ReviewPage.vue'

// Every page is in the first load: a dropped connection or a new release must not leave one out of reach.
// Without a session, the sign-in form stands in for the page, so that the address survives.
export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', component: HomePage },
    { path: '/activate', component: HomePage },
    { path: '/reset', component: ResetPage, meta: { public: true } },
    { path: '/password', component: PasswordPage },
    { path: '/history', component: HistoryPage },
    { path: '/verify', component: VerifyPage, meta: { public: true } },
    {
      path: '/batches/:code',
      component: BatchFrame,
      props: true,
      children: [
        { path: '', component: EditorPage },
        { path: 'review', component: ReviewPage },
        { path: 'revisions', component: RevisionsPage },
        { path: 'revisions/:revision(\\d+)', component: RevisionPage },
        { path: 'revisions/:revision(\\d+)/receipt', component: ReceiptPage },
      ],
    },
    { path: '/:unknown(.*)', redirect: '/' },
  ],
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor is still experimental
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path ? false : { top: 0 }),
})
