// Usage: dxc.exe NAME.ENTRY.PROFILE.hlsl...
// Compiles each file with the dxcompiler.dll beside this program, with the arguments that wgpu-hal uses.
// Prints what the compiler says, and exits with 1 unless it accepts all of them. See scripts/check-shaders.

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

// MinGW has no dxcapi.h, so the few methods that are needed are declared here. Each table starts with the
// three methods of IUnknown.
typedef struct Blob {
    const struct {
        void *unknown[3];
        const char *(*GetBufferPointer)(struct Blob *);
        SIZE_T (*GetBufferSize)(struct Blob *);
    } *methods;
} Blob;

typedef struct Result {
    const struct {
        void *unknown[3];
        HRESULT (*GetStatus)(struct Result *, HRESULT *);
        HRESULT (*GetResult)(struct Result *, Blob **);
        HRESULT (*GetErrorBuffer)(struct Result *, Blob **);
    } *methods;
} Result;

typedef struct {
    const void *bytes;
    SIZE_T size;
    UINT encoding;
} Source;

typedef struct Compiler {
    const struct {
        void *unknown[3];
        HRESULT (*Compile)(struct Compiler *, const Source *, LPCWSTR *, UINT32, void *, const GUID *, Result **);
    } *methods;
} Compiler;

typedef HRESULT (*CreateInstance)(const GUID *, const GUID *, Compiler **);

static const GUID CLSID_DxcCompiler = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID IID_IDxcCompiler3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID IID_IDxcResult = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

static BOOL read_source(const wchar_t *path, Source *source) {
    FILE *file = _wfopen(path, L"rb");
    if (!file) return FALSE;
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    char *bytes = malloc(size);
    BOOL is_read = bytes && fread(bytes, 1, size, file) == size;
    fclose(file);
    *source = (Source){bytes, size, CP_UTF8};
    return is_read;
}

static BOOL compile(Compiler *compiler, const wchar_t *path) {
    wchar_t entry[100], profile[100];
    Source source;
    if (swscanf(path, L"%*l[^.].%99l[^.].%99l[^.]", entry, profile) != 2 || !read_source(path, &source)) {
        fprintf(stderr, "%ls cannot be read, or is not named NAME.ENTRY.PROFILE.hlsl\n", path);
        return FALSE;
    }
    LPCWSTR arguments[] = {path, L"-E", entry, L"-T", profile, L"-HV", L"2018", L"-no-warnings", L"-Ges"};
    Result *result;
    HRESULT status;
    Blob *errors;
    if (FAILED(compiler->methods->Compile(compiler, &source, arguments, ARRAYSIZE(arguments), NULL, &IID_IDxcResult, &result))
        || FAILED(result->methods->GetStatus(result, &status))
        || FAILED(result->methods->GetErrorBuffer(result, &errors))) {
        fprintf(stderr, "DXC gave no answer for %ls\n", path);
        return FALSE;
    }
    // wgpu-hal treats any text in the error buffer as a failure, so this check does too.
    const char *text = errors && errors->methods->GetBufferSize(errors) ? errors->methods->GetBufferPointer(errors) : "";
    if (SUCCEEDED(status) && !*text) return TRUE;
    fprintf(stderr, "DXC rejects %ls:\n%.2000s\n", path, text);
    return FALSE;
}

int wmain(int count, wchar_t **arguments) {
    HMODULE library = LoadLibraryW(L"dxcompiler.dll");
    CreateInstance create = library ? (CreateInstance)(void *)GetProcAddress(library, "DxcCreateInstance") : NULL;
    Compiler *compiler;
    if (!create || FAILED(create(&CLSID_DxcCompiler, &IID_IDxcCompiler3, &compiler))) {
        fprintf(stderr, "dxcompiler.dll cannot be loaded\n");
        return 1;
    }
    BOOL accepts_all = count > 1;
    for (int index = 1; index < count; index++) {
        accepts_all &= compile(compiler, arguments[index]);
    }
    return !accepts_all;
}
