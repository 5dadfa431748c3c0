/** Whether this page came from the class's address. The server refuses a pupil more than the page hides. */
export const isPupil = document.documentElement.dataset.role === "pupil";
