#include "Rights.h"

#include "Convert.h"
#include "runtime/base/Text.h"

#include <aclapi.h>
#include <sddl.h>
#include <stdbool.h>

typedef union User {
  TOKEN_USER token;
  char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

static int identifyUser(User *user) {
  HANDLE token;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
    return toErrno(GetLastError());
  DWORD size;
  int error = errorUnless(GetTokenInformation(token, TokenUser, user, sizeof *user, &size));
  CloseHandle(token);
  return error;
}

int clc_make_private_rights(SECURITY_ATTRIBUTES *rights) {
  *rights = (SECURITY_ATTRIBUTES){.nLength = sizeof *rights};
  User user;
  char *id = NULL;
  int error = identifyUser(&user);
  if (!error)
    error = errorUnless(ConvertSidToStringSidA(user.token.User.Sid, &id));
  if (error)
    return error;
  char *text = clc_format("O:%sD:P(A;OICI;FA;;;%s)", id, id);
  error = text ? errorUnless(ConvertStringSecurityDescriptorToSecurityDescriptorA(
                     text, SDDL_REVISION_1, &rights->lpSecurityDescriptor, NULL))
               : ENOMEM;
  free(text);
  LocalFree(id);
  return error;
}

static bool isTrusted(PSID id, const User *user) {
  return id && (EqualSid(id, user->token.User.Sid) || IsWellKnownSid(id, WinLocalSystemSid) ||
                IsWellKnownSid(id, WinBuiltinAdministratorsSid));
}

static bool letsOthersWrite(PACL list, const User *user) {
  const DWORD writing =
      GENERIC_ALL | GENERIC_WRITE | FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | WRITE_OWNER;
  for (DWORD i = 0; list && i < list->AceCount; ++i) {
    void *address;
    if (!GetAce(list, i, &address))
      return true;
    ACCESS_ALLOWED_ACE *entry = address;
    if (entry->Header.AceType != ACCESS_DENIED_ACE_TYPE && entry->Mask & writing &&
        (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE || !isTrusted(&entry->SidStart, user)))
      return true;
  }
  return !list; // No list allows everything.
}

int clc_check_private(HANDLE file) {
  User user;
  PSID owner = NULL;
  PACL list = NULL;
  PSECURITY_DESCRIPTOR descriptor = NULL;
  int error = identifyUser(&user);
  if (!error)
    error = toErrno(GetSecurityInfo(file, SE_FILE_OBJECT,
                                    OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner,
                                    NULL, &list, NULL, &descriptor));
  if (!error && (!isTrusted(owner, &user) || letsOthersWrite(list, &user)))
    error = EPERM;
  LocalFree(descriptor);
  return error;
}
