// Offers the browser's time zone on a fresh form, if the server knows it.
const zones = document.querySelector("[data-offer-zone] select");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
