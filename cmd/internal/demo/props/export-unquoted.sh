echo url,title
tr '\t' , <store/entries.tsv
