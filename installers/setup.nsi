; Installs for one user, with no administrator. windows.py defines VERSION, SOURCE, SETUP and PYTHON_DLL.
; A publisher signs here, with `!finalize 'SIGN "%1"'` and `!uninstfinalize 'SIGN "%1"'`.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Circledeck"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define START "-I -m config.server.desktop"
!define RECORDS "$LOCALAPPDATA\circledeck"

Name Circledeck
OutFile "${SETUP}"
BrandingText "Circledeck ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Circledeck"
InstallDirRegKey HKCU "${KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Circledeck
VIAddVersionKey FileDescription "Circledeck Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT License"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON "${SOURCE}/circledeck.ico"
!define MUI_UNICON "${SOURCE}/circledeck.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SOURCE}/side.bmp"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${SOURCE}/side.bmp"

!define MUI_WELCOMEPAGE_TITLE "Install Circledeck"
!define MUI_WELCOMEPAGE_TEXT "This needs no administrator and no internet.$\n$\n\
    If you have used Circledeck on this computer, your records stay. If it is running, Setup stops it first."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Circledeck is ready"
!define MUI_FINISHPAGE_TEXT "From now on, you will find it in the Start menu.$\n$\n\
    If Windows asks whether Python may use the network, allow it: that is how the tablets reach you."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start Circledeck now"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program and leaves your records. If Circledeck is running, it is stopped first."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Circledeck is removed"
!define MUI_FINISHPAGE_TEXT "Your records are still on this computer, in$\n$\n${RECORDS}$\n$\n\
    Install Circledeck again to use them, or delete that folder to erase them."
!insertmacro MUI_UNPAGE_FINISH
!insertmacro MUI_LANGUAGE English

; Listing ten thousand files would take longer than copying them.
!macro Say words
    SetDetailsPrint both
    DetailPrint "${words}"
    SetDetailsPrint none
!macroend

!macro StopAndRemoveProgram
    !insertmacro Say "Stopping Circledeck"
    ${If} ${FileExists} "${PYTHONW}"
        ExecWait '"${PYTHONW}" ${START} --quit'
    ${EndIf}
    ; Windows will not delete this while any Python of ours runs, such as one in a terminal.
    StrCpy $0 0
    ${Do}
        Delete "$INSTDIR\python\${PYTHON_DLL}"
        ${IfNot} ${FileExists} "$INSTDIR\python\${PYTHON_DLL}"
            ${Break}
        ${EndIf}
        Sleep 250
        IntOp $0 $0 + 1
        ${If} $0 >= 40
        ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Circledeck is still running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetDetailsPrint both
            SetErrorLevel 2
            Abort "Circledeck is still running, so nothing was changed."
        ${EndIf}
    ${Loop}
    !insertmacro Say "Removing the old program"
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licenses"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "Circledeck needs Windows 10 or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function Start
    Exec '"${PYTHONW}" ${START}'
FunctionEnd

Section
    ; /D may name any folder, so first make sure that what is there is ours.
    ${If} ${FileExists} "$INSTDIR\circledeck.cmd"
        !insertmacro StopAndRemoveProgram
    ${EndIf}
    !insertmacro Say "Copying Circledeck"
    SetOutPath $INSTDIR
    File "${SOURCE}/circledeck.cmd" "${SOURCE}/circledeck.ico"
    File /r "${SOURCE}/python" "${SOURCE}/licenses"
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    ; The working folder. A browser inherits it, and would keep ours from being removed.
    SetOutPath $PROFILE
    CreateShortcut "$SMPROGRAMS\Circledeck.lnk" "${PYTHONW}" "${START}" "$INSTDIR\circledeck.ico"

    WriteRegStr HKCU "${KEY}" DisplayName Circledeck
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\circledeck.ico"
    WriteRegStr HKCU "${KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section Uninstall
    SetOutPath $TEMP
    !insertmacro StopAndRemoveProgram
    Delete "$SMPROGRAMS\Circledeck.lnk"
    Delete "$INSTDIR\circledeck.cmd"
    Delete "$INSTDIR\circledeck.ico"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${KEY}"
SectionEnd
