"""The teacher's workbook of points and grades.

A `blank` one is laid out once. From then on it is the teacher's, and each marking only does some
`entering`: it changes the cells that still hold what its hidden `memory` says we last wrote.
If the teacher has saved `copies` of it, marking goes on from the latest, with what the others add.
"""
