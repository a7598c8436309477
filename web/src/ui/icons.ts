/** Strokes on a 24 by 24 grid. */
export const icons = {
  add: 'M12 5v14M5 12h14',
  alert: 'M12 4 2.8 20h18.4zM12 10.5v4M12 17.2v.1',
  back: 'm14 6-6 6 6 6',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2',
  close: 'm6 6 12 12M18 6 6 18',
  down: 'M12 5v14m-6-6 6 6 6-6',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  grip: 'M6 8h12M6 12h12M6 16h12',
  info: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5.5M12 7.7v.1',
  lock: 'M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  move: 'M8 4v16M4.5 7.5 8 4l3.5 3.5M16 4v16m-3.5-3.5L16 20l3.5-3.5',
  print: 'M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z',
  redo: 'm15 5 5 5-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H12',
  remove: 'M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20',
  shield: 'M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6zM9 12l2.2 2.2L15.5 10',
  stop: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9l6 6M15 9l-6 6',
  undo: 'M9 5 4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H12',
  up: 'M12 19V5m-6 6 6-6 6 6',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14',
  wait: 'M12 3a9 9 0 1 1-9 9',
}

export type Icon = keyof typeof icons
