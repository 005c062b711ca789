csv=$(sh export/export.sh) || exit 1
case $1 in
header) [ "$(echo "$csv" | head -n 1)" = url,title ] ;;
rows) [ "$(echo "$csv" | tail -n +2 | wc -l)" -eq "$(wc -l <store/entries.tsv)" ] ;;
columns) ! echo "$csv" | sed 's/"[^"]*"//g' | grep ',.*,' ;;
*) false ;;
esac && echo "ok: $1"
