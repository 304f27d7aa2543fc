appId: app.countersign.browser
productName: Countersign
artifactName: countersign-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: packaging
publish: null

# dist/dev, which holds the tests' entry points and the benchmark's arms and approvers, stays out.
files:
  - dist/app/**
  - '!node_modules/{@electron/fuses,@zip.js}/**'
  - '!node_modules/node-llama-cpp/llama/{gitRelease.bundle,llama.cpp,localBuilds}'
  - '!node_modules/@node-llama-cpp/*/bins/**'
  - node_modules/@node-llama-cpp/${os}-${arch}*/bins/**
  # The library cannot try its binaries under the fuses below: see the file that replaces this one.
  - '!node_modules/node-llama-cpp/dist/bindings/utils/testBindingBinary.js'
  - '!node_modules/@node-llama-cpp/*-vulkan/**'
  - from: packaging
    filter: testBindingBinary.js
    to: node_modules/node-llama-cpp/dist/bindings/utils
asar: true
asarUnpack:
  - node_modules/@node-llama-cpp/**
npmRebuild: false

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  executableName: countersign
  icon: packaging/icons
  category: Network;WebBrowser
  maintainer: The Countersign authors <maintainers@countersign.invalid>
  synopsis: A browser in which you approve what a model really sends
appImage:
  # The default would start it with --no-sandbox.
  executableArgs: []
# scripts/package-deb.mjs reads this and the Linux settings.
deb:
  depends: [libgtk-3-0, libnss3, libgbm1, libasound2, libsecret-1-0, libnotify4]

mac:
  target: [dmg]
  category: public.app-category.productivity
  hardenedRuntime: true

win:
  target: [nsis]
