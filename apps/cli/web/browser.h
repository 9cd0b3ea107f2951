// Shows a page to the user.
#ifndef CLI_WEB_BROWSER_H
#define CLI_WEB_BROWSER_H

// Starts the program that BROWSER names, or else the desktop's own. Says so if there is none.
void open_browser(const char *url);

#endif
