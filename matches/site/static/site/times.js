// The server writes times in the season's zone. This puts them in the viewer's.
const DAY = { day: "numeric", month: "short", year: "numeric" };
const FORMS = { day: DAY, moment: { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" } };
// The page is in English, so its dates are too, but in the viewer's own kind of it.
const english = navigator.languages.find((language) => /^en-[a-z]{2}$/i.test(language)) ?? "en-GB";
const formats = Object.fromEntries(Object.entries(FORMS).map(([form, parts]) => [form, new Intl.DateTimeFormat(english, parts)]));

export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time[data-form]")) {
    time.title ||= `${time.textContent} where the season is played`;
    time.textContent = formats[time.dataset.form].format(new Date(time.dateTime));
  }
}

localiseTimes(document);
