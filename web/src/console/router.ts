import { createRouter, createWebHistory } from 'vue-router'
import type { Icon } from '@/ui/icons'
import type { Phrase } from '@/ui/language'
import type { Role } from './api'
import CandidatePage from './candidates/CandidatePage.vue'
import ListPage from './candidates/ListPage.vue'
import OutstandingPage from './candidates/OutstandingPage.vue'
import AuditPage from './oversight/AuditPage.vue'
import FlagsPage from './oversight/FlagsPage.vue'
import StaffPage from './oversight/StaffPage.vue'
import TimelinePage from './oversight/TimelinePage.vue'
import ProgressPage from './progress/ProgressPage.vue'
import BatchesPage from './province/BatchesPage.vue'
import ControlsPage from './province/ControlsPage.vue'
import HealthPage from './province/HealthPage.vue'
import ImportsPage from './province/ImportsPage.vue'

const keepers: Role[] = ['class', 'school', 'district', 'province']

/** The server enforces the roles. They are here only to leave out of the menu what would be refused. */
export const sections: { path: string; name: Phrase; icon: Icon; roles: Role[] }[] = [
  { path: '/progress', name: ['填报进度', 'Progress'], icon: 'clock', roles: keepers },
  { path: '/candidates', name: ['考生名单', 'Candidates'], icon: 'search', roles: keepers },
  { path: '/batches', name: ['批次与封存', 'Batches'], icon: 'lock', roles: ['province'] },
  { path: '/imports', name: ['导入与任务', 'Imports and jobs'], icon: 'upload', roles: ['province'] },
  { path: '/staff', name: ['工作人员', 'Staff'], icon: 'edit', roles: ['school', 'district', 'province'] },
  { path: '/audit', name: ['审计记录', 'Audit trail'], icon: 'shield', roles: ['province', 'auditor'] },
  { path: '/flags', name: ['异常提示', 'Flags'], icon: 'alert', roles: ['district', 'province', 'auditor'] },
  { path: '/controls', name: ['开关与封禁', 'Switches and blocks'], icon: 'stop', roles: ['province'] },
  { path: '/health', name: ['系统状态', 'Health'], icon: 'check', roles: ['province'] },
]

export const router = createRouter({
  history: createWebHistory('/console/'),
  routes: [
    { path: '/progress', component: ProgressPage },
    { path: '/candidates', component: ListPage },
    { path: '/candidates/:number', component: CandidatePage, props: true },
    { path: '/candidates/:number/timeline', component: TimelinePage, props: true },
    { path: '/outstanding', component: OutstandingPage },
    { path: '/batches', component: BatchesPage },
    { path: '/imports', component: ImportsPage },
    { path: '/staff', component: StaffPage },
    { path: '/audit', component: AuditPage },
    { path: '/flags', component: FlagsPage },
    { path: '/controls', component: ControlsPage },
    { path: '/health', component: HealthPage },
    { path: '/:other(.*)', name: 'entrance', component: { render: () => null } },
  ],
})
