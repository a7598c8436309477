/** Hands the browser a file to save. */
export function download(name: string, content: Blob) {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(content)
  link.download = name
  link.click()
  // Safari reads the address only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
