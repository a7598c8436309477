# The names and dates are invented. Import with: zhiyuan import batches FILE
batches:
  - code: benke                 # letters, digits, - and _; it never changes
    name: 本科批
    shape: groups               # groups (院校专业组) | majors (专业+院校) | colleges (院校+专业)
    choices: 45
    majors_per_choice: 6        # 1 in the shape majors; 0 if a choice names a group alone
    opens: 2027-06-28 09:00     # China's time, unless it has an offset
    closes: 2027-07-04 16:00    # the first moment that is too late
    counts: last-save           # or: confirmed
    # lines: {物理: 436, 历史: 464}   # the lowest score for each track, or one number for all
    # confirm_extra: 2h         # confirming stays open this much longer than saving
    # unconfirms: 2             # how often a candidate may unconfirm, or: unlimited
    # adjust_required: true     # 服从调剂 is compulsory
    # later_round: true         # 征集志愿: open only to those listed by zhiyuan import round
    # practice: true
    # show_ranks: true          # show earlier years' lowest scores and ranks
    # high_fee: 20000           # warn from this yearly fee
    # notice: 请仔细阅读院校招生章程。
    # extensions:
    #   - {district: 东湖区, until: 2027-07-04 20:00}   # without a district, for everyone
