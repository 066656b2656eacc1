// Who may write a file. Both functions give 0, or an errno value.

#ifndef CLC_RUNTIME_BASE_WINDOWS_RIGHTS_H
#define CLC_RUNTIME_BASE_WINDOWS_RIGHTS_H

#include <windows.h>

/// For a file or folder of this user alone. The caller passes the descriptor to LocalFree.
int clc_make_private_rights(SECURITY_ATTRIBUTES *rights);

/// Gives EPERM if another user could have written the file.
int clc_check_private(HANDLE file);

#endif
