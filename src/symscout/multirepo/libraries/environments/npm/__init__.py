"""The packages in `node_modules`, as npm, pnpm, Yarn and Bun lay them out."""
