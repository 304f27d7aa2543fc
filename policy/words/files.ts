/** Endings that make `name.ending` a file, even where the ending is also a top-level domain. */
export const FILE_ENDINGS: ReadonlySet<string> = new Set(
  `pdf doc docx odt rtf txt md tex xls xlsx ods csv tsv ppt pptx odp pages numbers key json xml yaml yml toml html htm log ics
  vcf eml epub png jpg jpeg gif webp svg heic bmp tif tiff psd mp3 wav m4a flac ogg mp4 mov avi mkv webm zip gz tgz tar rar 7z
  exe msi dmg apk deb iso bin dat sh py js ts sql pem`.split(/\s+/),
);
