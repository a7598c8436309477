package filing

// messages words each reason; {} stands for the fault's value.
var messages = map[Reason]string{
	TooManyChoices:       "this batch takes {} choices at most",
	TooManyMajors:        "a choice takes {} majors at most",
	NoMajors:             "choose at least one major",
	WrongShape:           "choices in this batch have no {}",
	AdjustMissing:        "say whether another major is acceptable (adjust)",
	AdjustRequired:       "this batch requires accepting another major (adjust)",
	UnknownCollege:       `the plan has no college "{}"`,
	UnknownGroup:         `this college has no group "{}"`,
	UnknownMajor:         `there is no major "{}" here`,
	RepeatedChoice:       "this repeats choice {}",
	RepeatedMajor:        `major "{}" is listed twice`,
	WrongTrack:           "open to the {} track only",
	SubjectsUnmet:        "requires the subjects {}",
	QualificationMissing: "requires the qualification {}",
	BelowLine:            "the score is under this batch's line of {}",
	NoScore:              "this batch has a line of {}, and no score is on record",

	ColourVision:  "limits colour vision: {}",
	SexLimit:      "limits sex: {}",
	LanguageLimit: "limits the foreign language: {}",
	SubjectScore:  "asks for a score in one subject: {}",
	NoAdjust:      "without 调剂 the college may turn you away when these majors are full",
	HighFee:       "the fee is high: {}",
}
