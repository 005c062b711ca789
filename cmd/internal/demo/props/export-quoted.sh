echo url,title
awk -F '\t' '{ gsub(/"/, "\"\"", $2); printf "%s,\"%s\"\n", $1, $2 }' store/entries.tsv
