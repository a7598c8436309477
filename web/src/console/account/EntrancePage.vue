<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue'
import { RouterLink, useRoute, useRouter } from 'vue-router'
import { loadStretcher, stretch } from '@/candidate/account/stretch'
import { weakness } from '@/candidate/account/weakness'
import QrCode from '@/candidate/receipt/QrCode.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import UiLanguage from '@/ui/UiLanguage.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { ask, ending, type Api } from '../api'
import { attempt, t } from '../words'
import { totp } from './totp'

const props = defineProps<{ site: Api['Site'] }>()
const emit = defineEmits<{ entered: [] }>()
const route = useRoute()
const router = useRouter()
const form = reactive({ login: '', invitation: '', password: '', again: '', otp: '' })
const secret = ref('')
const activating = computed(() => route.path === '/activate')
const account = computed(() => encodeURIComponent(`${props.site.name}:${form.login.trim()}`))
void loadStretcher().catch(() => undefined)

// The demo prints links that fill in the form.
watch(
  () => route.hash,
  async (hash) => {
    const link = new URLSearchParams(hash.slice(1))
    const given = link.get('secret')
    if (!given) return
    Object.assign(form, {
      login: link.get('login') ?? '',
      password: link.get('password') ?? '',
      otp: await totp(given),
    })
    await router.replace({ hash: '' })
  },
  { immediate: true },
)

const enrol = () =>
  attempt(
    async () => {
      const body = { login: form.login, invitation: form.invitation }
      secret.value = (await ask<Api['Secret']>('/enrolment', { body })).secret
    },
    {
      sign_in_failed: [
        '账号或邀请码不正确，或者邀请码已用过、已过期。',
        'The login or the invitation code is wrong, or the code is used or too old.',
      ],
    },
  )

async function enter() {
  if (activating.value && weakness(form.password, [form.login])) {
    return [
      t(
        '密码至少 8 位，不能全是数字、含有账号或容易猜到。',
        'A password has 8 characters or more, and is not all digits, your login or easy to guess.',
      ),
    ]
  }
  if (activating.value && form.password !== form.again) return [t('两次输入的密码不一样。', 'The passwords differ.')]
  if (!form.login || !form.password || !form.otp) return [t('请填写每一项。', 'Fill in every field.')]
  return attempt(async () => {
    const key = await stretch(props.site, `staff:${form.login}`, form.password)
    const invitation = activating.value ? form.invitation : undefined
    await ask('/session', { body: { login: form.login, key, otp: form.otp, invitation } })
    emit('entered')
  })
}
</script>

<template>
  <main class="entrance">
    <div class="card stack">
      <div>
        <p class="soft">{{ site.name }}</p>
        <h1>{{ activating ? t('激活工作人员账号', 'Activate your account') : t('管理端登录', 'Staff sign-in') }}</h1>
      </div>
      <UiNotice v-if="ending" tone="info" role="status">{{
        ending === 'idle'
          ? t('长时间没有操作，请重新登录。', 'You were idle. Sign in again.')
          : t(
              '登录已失效，可能是在别处登录过，请重新登录。',
              'Your session has ended, perhaps by a sign-in elsewhere. Sign in again.',
            )
      }}</UiNotice>
      <UiForm v-if="activating && !secret" :submit="t('下一步', 'Next')" :action="enrol">
        <UiField v-model="form.login" :label="t('账号', 'Login')" />
        <UiField v-model="form.invitation" :label="t('邀请码', 'Invitation code')" placeholder="XXXX-XXXX-XXXX" />
      </UiForm>
      <UiForm v-else :submit="activating ? t('激活并登录', 'Activate') : t('登录', 'Sign in')" :action="enter">
        <div v-if="activating" class="enrolment">
          <QrCode :text="`otpauth://totp/${account}?secret=${secret}`" :label="t('二维码', 'QR code')" />
          <p class="small">
            {{
              t(
                '用手机上的动态口令应用扫码，或手工输入密钥：',
                'Scan this with an authenticator app, or type the secret:',
              )
            }}
            <span class="code" data-secret>{{ secret }}</span>
          </p>
        </div>
        <UiField v-else v-model="form.login" :label="t('账号', 'Login')" autocomplete="username" />
        <UiField
          v-model="form.password"
          :label="activating ? t('新密码', 'New password') : t('密码', 'Password')"
          type="password"
          :autocomplete="activating ? 'new-password' : 'current-password'"
        />
        <UiField v-if="activating" v-model="form.again" :label="t('再次输入新密码', 'Once more')" type="password" />
        <UiField
          v-model="form.otp"
          :label="t('动态验证码', 'Authenticator code')"
          :hint="t('动态口令应用里的 6 位数字', 'The six digits in your authenticator app')"
          inputmode="numeric"
          autocomplete="one-time-code"
        />
      </UiForm>
      <div class="cluster apart small">
        <RouterLink v-if="activating" to="/">{{ t('返回登录', 'Back to sign-in') }}</RouterLink>
        <RouterLink v-else to="/activate">{{ t('用邀请码激活', 'I have an invitation code') }}</RouterLink>
        <UiLanguage class="button quiet compact" />
      </div>
      <p class="soft small">
        {{
          t(
            '忘记密码或换了手机，请上一级重置你的账号。',
            'If you lose your password or phone, the level above resets it.',
          )
        }}
      </p>
    </div>
  </main>
</template>

<style>
.entrance {
  display: grid;
  place-items: center;
  min-height: 100vh;
  padding: var(--space-4);
  background: linear-gradient(var(--brand-deep) 42%, var(--page) 0);
}
.entrance > .card {
  width: min(100%, 420px);
  padding: 32px;
  box-shadow: var(--shadow-l);
}
.enrolment {
  display: grid;
  grid-template-columns: 160px minmax(0, 1fr);
  align-items: center;
  gap: var(--space-2);
}
</style>
