; The per-user installer. installer.py compiles it, and defines NAME, TITLE, VERSION, FOLDER, ICON and OUT.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
!include MUI2.nsh
!include LogicLib.nsh

!define PROGRAM "$INSTDIR\${TITLE}.exe"
!define CLASSES "Software\Classes"
!define GAME_TYPE "UltimateFantasyRails.Game"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
; After "--", nothing in a file's name or in a link is taken for a command or a flag.
!define OPEN '"${PROGRAM}" -- "%1"'

Name "${TITLE}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${TITLE} ${VERSION} for you alone, and needs no administrator.$\r$\n$\r$\nYour games and settings stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your games, boards and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro RequireClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${TITLE} first." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed goes: a player may have saved a game beside the program.
!macro RemoveProgram
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\ufr.exe"
    ${If} ${FileExists} "$INSTDIR\ufr.exe"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\README.txt"
        Delete "${PROGRAM}"
        Delete "$INSTDIR\ufr.exe"
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.ufr" "" "${GAME_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}" "" "${TITLE} game"
    WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}\shell\open\command" "" `${OPEN}`
    WriteRegStr HKCU "${CLASSES}\ufr" "" "URL:${TITLE} invitation"
    WriteRegStr HKCU "${CLASSES}\ufr" "URL Protocol" ""
    WriteRegStr HKCU "${CLASSES}\ufr\shell\open\command" "" `${OPEN}`

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "${TITLE}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
    !insertmacro TellExplorer
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${TITLE}.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.ufr" ""
    ${If} $0 == "${GAME_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.ufr"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${GAME_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\ufr"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro TellExplorer
SectionEnd
