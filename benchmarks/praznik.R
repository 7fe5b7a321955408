# Time praznik on a table that `peer.py` wrote. Arguments: the folder, the number of rows, and
# pairs of a criterion and its k. Each answer is a line: criterion, seconds, picks counted from 0.
arguments <- commandArgs(trailingOnly = TRUE)
rows <- as.integer(arguments[2])
kinds <- readLines(file.path(arguments[1], "kinds"))
cells <- file(file.path(arguments[1], "cells"), "rb")
columns <- lapply(kinds, function(kind) {
  values <- readBin(cells, if (kind == "double") "double" else "integer", rows)
  switch(kind, factor = factor(values), logical = as.logical(values), values)
})
close(cells)
Y <- columns[[length(columns)]]
X <- as.data.frame(columns[-length(columns)], col.names = seq_len(length(columns) - 1))

runs <- matrix(arguments[-(1:2)], nrow = 2)
for (run in seq_len(ncol(runs))) {
  select <- getExportedValue("praznik", runs[1, run])
  times <- c()
  while (length(times) < 200 && sum(times) < 1 || length(times) < 3 && sum(times) < 10) {
    start <- Sys.time()
    result <- select(X, Y, k = as.integer(runs[2, run]), threads = 2)
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  cat(runs[1, run], median(times), result$selection - 1, "\n")
}
